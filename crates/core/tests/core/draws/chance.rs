//! The numbers are as likely as they should be. Every seed is fixed, so these give the same answer each time.

use std::collections::{BTreeMap, BTreeSet};

use seatline_core::draw::{Award, Cap, Entrant, Field, Hash, Method, Mix, Pseudonym, Seating, Wish};

use super::seed;
use crate::dice::Dice;

const DRAWS: u64 = 2_400;
/// A fair draw's chi-squared, with the 23 degrees of freedom of four people's orders, passes this once in 1,000.
const CRITICAL: f64 = 49.73;

fn entrant(index: usize, wishes: Vec<Wish>) -> Entrant {
    Entrant::new(Pseudonym([index as u8; 10]), wishes)
}

/// How often each order of four people with these weights comes up.
fn orders(weights: [u16; 4]) -> BTreeMap<Vec<usize>, f64> {
    let field = Field::new(
        Vec::new(),
        (0..4).map(|index| Entrant { weight: weights[index], ..entrant(index, vec![]) }).collect(),
    );
    let mut counts = BTreeMap::new();
    for number in 0..DRAWS {
        let awards = field.draw(Method::Lottery, Mix::new(seed(number), Hash([0; 32]), None));
        let mut order = vec![0, 1, 2, 3];
        order.sort_by_key(|index| awards[*index].number);
        *counts.entry(order).or_default() += 1.0;
    }
    counts
}

/// Against drawing one at a time from those who are left, each in proportion to their weight.
fn fits(counts: &BTreeMap<Vec<usize>, f64>, weights: [u16; 4]) -> bool {
    let all = (0..256).map(|bits| (0..4).map(|place| bits >> (2 * place) & 3).collect::<Vec<usize>>());
    let term = |order: Vec<usize>| {
        let left = |from: usize| order[from..].iter().map(|index| f64::from(weights[*index])).sum::<f64>();
        let expected =
            (0..4).map(|place| f64::from(weights[order[place]]) / left(place)).product::<f64>() * DRAWS as f64;
        (counts.get(&order).unwrap_or(&0.0) - expected).powi(2) / expected
    };
    all.filter(|order| BTreeSet::from_iter(order).len() == 4).map(term).sum::<f64>() < CRITICAL
}

#[test]
fn every_order_of_equals_is_equally_likely() {
    assert!(fits(&orders([1; 4]), [1; 4]));
    assert!(!fits(&orders([4, 3, 3, 3]), [1; 4]), "the check notices a thumb on the scale");
}

#[test]
fn chances_are_in_proportion_to_weights() {
    let counts = orders([1, 2, 3, 4]);

    assert!(fits(&counts, [1, 2, 3, 4]));
    assert!(!fits(&counts, [1; 4]) && !fits(&counts, [1, 2, 3, 6]), "the check notices other weights");
}

fn random_field(dice: &mut Dice) -> (Vec<Cap>, Vec<Entrant>) {
    let pools = (0..4)
        .map(|pool| Cap { code: format!("p{pool}"), free: Some(dice.below(4) as u32), ..Cap::default() })
        .collect();
    let entrants = (0..12).map(|index| {
        let (first, tier) = (dice.below(4), dice.below(2) as i16);
        let wish = |offset| Wish { tier, options: vec![Seating::of([(first + offset) % 4])], ..Wish::default() };
        Entrant { weight: 1 + dice.below(3) as u16, ..entrant(index, (0..3).map(wish).collect()) }
    });
    (pools, entrants.collect())
}

fn is_blind_to_row_order(field_of: fn(Vec<Cap>, Vec<Entrant>) -> Field) -> bool {
    (0..20).all(|number| {
        let mut dice = Dice(number);
        let (pools, rows) = random_field(&mut dice);
        let mut shuffled = rows.clone();
        (1..shuffled.len()).for_each(|index| shuffled.swap(index, dice.below(index + 1)));
        Method::ALL.iter().all(|method| {
            let [one, other] = [&rows, &shuffled].map(|rows| {
                let field = field_of(pools.clone(), rows.clone());
                let mut awards = field.draw(*method, Mix::new(seed(number), field.digest(), None));
                awards.sort_by_key(|award| award.pseudonym);
                awards
            });
            one == other && has_no_ties(&one)
        })
    })
}

fn has_no_ties(awards: &[Award]) -> bool {
    BTreeSet::from_iter(awards.iter().map(|award| award.number)).into_iter().eq(1..=awards.len() as u32)
}

#[test]
fn the_same_entrants_and_seed_in_another_row_order_give_the_same_draw_with_no_ties() {
    assert!(is_blind_to_row_order(Field::new));
    assert!(
        !is_blind_to_row_order(|pools, entrants| Field { pools, entrants }),
        "the check notices rows left as they came"
    );

    let twins = [0, 1].map(|index| Entrant { shares: Some(Pseudonym([0; 10])), ..entrant(index, vec![]) });
    let awards = Field::new(vec![], twins.into()).draw(Method::Lottery, Mix::new(seed(0), Hash([0; 32]), None));
    assert!(!has_no_ties(&awards), "the check notices a tie");
}

#[test]
fn the_public_value_counts_but_its_spelling_does_not() {
    let field = Field::new(vec![], (0..20).map(|index| entrant(index, vec![])).collect());
    let with = |value| field.draw(Method::Lottery, Mix::new(seed(1), field.digest(), Some(value)));

    assert_eq!(with("4, 8, 15 AB"), with(" 4-8-15ab."));
    assert_ne!(with("4, 8, 15"), with("4, 8, 16"));
}
