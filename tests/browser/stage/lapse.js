// An offer that was mailed and then ran out.

/**
 * An offer that lapses before its mail leaves is rightly never sent, so a busy machine gets a longer window.
 * Returns the list, Ana's entry on it, the offer's mail and the mail about its lapse.
 */
export async function lapsedOffer({ seatline, mailpit }, settings = {}) {
  for (const offer_window of ["1s", "5s", "30s"]) {
    const list = await seatline.list({ ...settings, offer_window });
    await list.crowd(2);
    const entry = await list.add("ana");
    await list.crowd(1);
    await list.invite(entry);
    const lapse = await mailpit.mail(entry.email, /lapsed/);
    if ((await mailpit.received(entry.email, /invited/)).length > 0) {
      return { list, entry, lapse, offer: await mailpit.mail(entry.email, /invited/) };
    }
  }
  throw new Error("No offer was mailed within its window.");
}
