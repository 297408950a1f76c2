//! Where a container stands in its document, and what the names there say of it.

use super::kinds::is_group;
use crate::format::read::row::dotted;

/// A longer name counts as one word, since words are compared each with each.
const LONGEST_PHRASE: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Place {
    pub(super) name: Vec<u8>,
    /// The name of the object that it is in.
    pub(super) outer: Vec<u8>,
    /// The names around it that say something of its puzzles, with dots between them.
    pub(super) groups: Vec<u8>,
    /// The number of the container that it is in.
    pub(super) owner: u64,
}

impl Place {
    /// That of a child of the container here, which has the number `owner`. An item has no `key`.
    pub(super) fn inside(&self, key: Option<Vec<u8>>, owner: u64) -> Self {
        match key {
            Some(name) => Self { name, outer: self.name.clone(), groups: self.path(), owner },
            None => Self { owner, ..self.clone() },
        }
    }

    /// The `groups`, and its own name if that is one.
    pub(super) fn path(&self) -> Vec<u8> {
        if is_group(&self.name) { dotted(&self.groups, &self.name) } else { self.groups.clone() }
    }

    /// How many names of groups it shares with another, as `y_test` does with `x_test`.
    pub(super) fn kinship(&self, other: &Self) -> usize {
        words(&self.name).filter(|word| other.has_word(word) && is_group(word)).count()
    }

    /// Its name without the words that it shares with `others`, or else the name around it.
    pub(super) fn name_beside(&self, others: &[&Self]) -> Vec<u8> {
        let is_own = |word: &&[u8]| !others.iter().any(|other| other.has_word(word));
        match Vec::from_iter(words(&self.name).filter(is_own)).join(&b'_') {
            own if own.is_empty() && others.iter().all(|it| it.outer != self.outer) => {
                self.outer.clone()
            }
            own => own,
        }
    }

    fn has_word(&self, word: &[u8]) -> bool {
        words(&self.name).any(|own| own.eq_ignore_ascii_case(word))
    }
}

fn words(name: &[u8]) -> impl Iterator<Item = &[u8]> {
    let most = if name.len() > LONGEST_PHRASE { 1 } else { usize::MAX };
    name.splitn(most, |sign| b"_- .".contains(sign)).filter(|word| !word.is_empty())
}
