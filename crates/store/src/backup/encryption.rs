//! Backups as `age` files.

#![expect(deprecated, reason = "X25519 keys are what most installed versions of `age-keygen` make")]

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::str::FromStr;

use age::stream::StreamWriter;
use age::{DecryptError, Decryptor, Encryptor, IdentityFile, pq, x25519};

use super::{Error, Result};

const MAGIC: &[u8] = b"age-encryption.org/";
const ARMOR: &[u8] = b"-----BEGIN AGE";

/// A public key that a backup is encrypted to.
#[derive(Clone, Debug)]
pub struct Recipient(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Classic(x25519::Recipient),
    PostQuantum(Box<pq::Recipient>),
}

impl Recipient {
    /// One file cannot have recipients of both kinds.
    pub fn is_post_quantum(&self) -> bool {
        matches!(self.0, Kind::PostQuantum(_))
    }

    fn as_age(&self) -> &dyn age::Recipient {
        match &self.0 {
            Kind::Classic(recipient) => recipient,
            Kind::PostQuantum(recipient) => &**recipient,
        }
    }
}

impl FromStr for Recipient {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().starts_with("AGE-SECRET-KEY") {
            return Err("is a private key. Give its public key, which `age-keygen -y FILE` prints");
        }
        let post_quantum = |_| text.trim().parse().map(Box::new).map(Kind::PostQuantum);
        let kind = text.trim().parse().map(Kind::Classic).or_else(post_quantum);
        kind.map(Self).map_err(|_| "must be a public key from `age-keygen`, which begins with age1")
    }
}

/// The private keys that may open a backup.
#[derive(Default)]
pub struct Identities(Vec<Box<dyn age::Identity + Send + Sync>>);

impl Identities {
    /// From a file that `age-keygen` made. No error quotes it.
    pub fn read(path: &Path) -> Result<Self> {
        let fault = |cause: String| Error::Place(format!("{}: {cause}", path.display()));
        let file = File::open(path).and_then(|file| IdentityFile::from_buffer(BufReader::new(file)));
        let identities = file.map_err(|error| fault(error.to_string()))?.into_identities();
        match identities.map_err(|error| fault(error.to_string()))? {
            identities if identities.is_empty() => Err(fault("it holds no private key".into())),
            identities => Ok(Self(identities)),
        }
    }
}

/// Also gives a key that was made for this file alone, with which it can be proven. That key is never stored.
pub(super) fn encrypt<W: Write>(to: W, recipients: &[Recipient]) -> Result<(StreamWriter<W>, Identities)> {
    let (own, prover): (_, Box<dyn age::Identity + Send + Sync>) = if recipients.iter().any(Recipient::is_post_quantum)
    {
        let prover = pq::Identity::generate();
        (Recipient(Kind::PostQuantum(Box::new(prover.to_public()))), Box::new(prover))
    } else {
        let prover = x25519::Identity::generate();
        (Recipient(Kind::Classic(prover.to_public())), Box::new(prover))
    };
    let encryptor = Encryptor::with_recipients(recipients.iter().chain([&own]).map(Recipient::as_age));
    Ok((encryptor.map_err(io::Error::other)?.wrap_output(to)?, Identities(vec![prover])))
}

/// A file that is not encrypted is read as it is.
pub(super) fn decrypt(file: File, identities: &Identities) -> Result<Box<dyn Read>> {
    let mut file = BufReader::new(file);
    let beginning = file.fill_buf()?;
    if beginning.starts_with(ARMOR) {
        return Err(Error::Locked("it is in age's text form. Decrypt it with `age --decrypt` first"));
    }
    if !beginning.starts_with(MAGIC) {
        return Ok(Box::new(file));
    }
    if identities.0.is_empty() {
        return Err(Error::Locked("give the file that has its private key, with --identity"));
    }
    let identities = identities.0.iter().map(|identity| &**identity as &dyn age::Identity);
    match Decryptor::new(file).and_then(|decryptor| decryptor.decrypt(identities)) {
        Ok(plain) => Ok(Box::new(plain)),
        Err(DecryptError::NoMatchingKeys) => Err(Error::Locked("no key in the --identity file opens it")),
        Err(error) => Err(Error::Damaged(error.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Seek;

    use super::*;

    #[test]
    fn a_post_quantum_key_opens_what_was_encrypted_to_it() {
        let (identity, mut file) = (pq::Identity::generate(), tempfile::tempfile().unwrap());
        let (mut encrypted, _) = encrypt(&mut file, &[identity.to_public().to_string().parse().unwrap()]).unwrap();
        encrypted.write_all(b"rows").and_then(|()| encrypted.finish()?.rewind()).unwrap();

        let opened = decrypt(file, &Identities(vec![Box::new(identity)])).unwrap();

        assert_eq!(io::read_to_string(opened).unwrap(), "rows");
    }
}
