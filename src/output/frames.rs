//! Compressed output, in frames that any thread can compress and a resumed job can append to.

use std::collections::VecDeque;
use std::io;
use std::mem;
use std::sync::Arc;

use super::checkpoint::Progress;
use crate::chores::{Chore, Chores};
use crate::format::compress::Compression;

/// Text is compressed in independent frames of this size. Their bounds depend on nothing but the
/// text, so the bytes are the same at any thread count and after any interruption.
const FRAME_BYTES: usize = 1 << 20;

/// Text that is waiting to be compressed and written, and the marks in it. A mark is a point that
/// the job can be resumed from.
///
/// ```text
///  text:  | frame, written | frame, queued | frame, queued | open
///                          └─ tail ─┘ mark            mark    mark
/// ```
///
/// `next` returns a mark once it has returned all the frames before it. A mark usually falls inside
/// a frame. Its *tail* is the text from the start of that frame to the mark.
pub(super) struct Frames {
    compression: Compression,
    chores: Chores,
    open: Vec<u8>,
    queue: VecDeque<Queued>,
    queued_frames: usize,
    /// For the last mark that `next` returned: the length of its tail, and the text of the frame
    /// that the tail is in, if `next` has returned that frame too.
    tail: (usize, Option<Arc<Vec<u8>>>),
}

enum Queued {
    Frame(Arc<Vec<u8>>, Chore<io::Result<Vec<u8>>>),
    Mark(Progress, usize),
}

pub(super) enum Ready {
    Bytes(io::Result<Vec<u8>>),
    Mark(Progress),
}

impl Frames {
    /// Starts after the `tail` of an earlier run's last mark.
    pub(super) fn new(compression: Compression, chores: Chores, tail: Vec<u8>) -> Self {
        let (tail, open) = ((tail.len(), None), tail);
        Self { compression, chores, open, queue: VecDeque::new(), queued_frames: 0, tail }
    }

    /// Takes as much of `text` as the open frame holds, and says how much that is.
    pub(super) fn push(&mut self, text: &[u8]) -> usize {
        let taken = text.len().min(FRAME_BYTES.saturating_sub(self.open.len()));
        self.open.extend_from_slice(&text[..taken]);
        if self.open.len() >= FRAME_BYTES {
            self.close_frame();
        }
        taken
    }

    pub(super) fn mark(&mut self, progress: Progress) {
        if let Some(Queued::Mark(..)) = self.queue.back() {
            self.queue.pop_back();
        }
        self.queue.push_back(Queued::Mark(progress, self.open.len()));
    }

    /// Queues the open frame, even if it has no text, since an empty file is not a valid archive.
    pub(super) fn close_frame(&mut self) {
        let text = Arc::new(mem::replace(&mut self.open, Vec::with_capacity(FRAME_BYTES)));
        let (compression, shared) = (self.compression, Arc::clone(&text));
        let chore = self.chores.add(move || compression.frame(&shared));
        self.queue.push_back(Queued::Frame(text, chore));
        self.queued_frames += 1;
    }

    /// The next compressed frame or mark. Unless `wait` is set, this returns `None` if the next
    /// frame is not ready and only a few are queued, so that other threads can compress them.
    pub(super) fn next(&mut self, wait: bool) -> Option<Ready> {
        if let Queued::Frame(_, chore) = self.queue.front()?
            && !(wait || chore.is_done() || self.queued_frames > self.chores.enough())
        {
            return None;
        }
        Some(match self.queue.pop_front()? {
            Queued::Frame(text, chore) => {
                self.queued_frames -= 1;
                self.tail.1.get_or_insert(text);
                if !chore.is_done() {
                    // Another thread may be compressing this frame. Do other chores rather than
                    // wait for it.
                    self.chores.help();
                }
                Ready::Bytes(chore.finish())
            }
            Queued::Mark(progress, length) => {
                self.tail = (length, None);
                Ready::Mark(progress)
            }
        })
    }

    /// The tail of the last mark that `next` returned.
    pub(super) fn tail(&self) -> &[u8] {
        let queued = self.queue.iter().find_map(|queued| match queued {
            Queued::Frame(text, _) => Some(text),
            Queued::Mark(..) => None,
        });
        let (length, written) = &self.tail;
        &written.as_ref().or(queued).map_or(&self.open, |text| text)[..*length]
    }

    /// The tail and then `closing` as a frame, which makes an unfinished file readable up to the mark.
    pub(super) fn tail_frame(&self, closing: &[u8]) -> io::Result<Vec<u8>> {
        self.compression.frame(&[self.tail(), closing].concat())
    }
}
