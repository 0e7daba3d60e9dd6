//! Answering a game's questions on other threads, so that input never waits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use crate::search::Solver;
use crate::session::STACK_BYTES;
use crate::session::game::{Game, Outlook, Question};

/// The start has a thread of its own, so that playing doesn't put off the optimum.
pub(super) struct Advisor([(Searcher, Option<Ticket>); 2]);

/// The way to a thread that answers questions in turn. It ends once this is dropped.
type Searcher = Sender<(Question, Arc<AtomicBool>, Sender<Outlook>)>;

/// An answer to come. Dropping it stops the search.
struct Ticket {
    serial: u64,
    answer: Receiver<Outlook>,
    cancel: Arc<AtomicBool>,
    /// A way that isn't proved cheapest comes first, and the search then goes on.
    is_answered: bool,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.cancel.store(true, Relaxed);
    }
}

impl Advisor {
    pub fn new(solver: &Solver) -> Self {
        Self([solver.clone(), solver.clone()].map(|solver| {
            let (searcher, questions): (Searcher, _) = mpsc::channel();
            // If the system has no thread to give, every ticket says that the search could not run.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                for (question, cancel, reply) in questions.iter().filter(|job| !job.1.load(Relaxed)) {
                    let solver = solver.clone().cancel_flag(cancel);
                    let outlook = question.answer_soon(&solver);
                    let goes_on = outlook.is_unproved();
                    let _ = reply.send(outlook);
                    if goes_on {
                        let _ = reply.send(question.answer(&solver));
                    }
                }
            });
            (searcher, None)
        }))
    }

    /// Starts on the game's questions, drops those that it no longer has, and hands it the answers that are
    /// ready. It says whether there were any.
    pub fn advise(&mut self, game: &mut Game) -> bool {
        let mut has_news = false;
        for ((searcher, ticket), question) in self.0.iter_mut().zip(game.questions()) {
            ticket.take_if(|ticket| question.as_ref().is_none_or(|it| it.serial != ticket.serial));
            let Some(question) = question else { continue };
            let ticket = ticket.get_or_insert_with(|| {
                let ((reply, answer), cancel, serial) = (mpsc::channel(), Arc::default(), question.serial);
                let _ = searcher.send((question, Arc::clone(&cancel), reply));
                Ticket { serial, answer, cancel, is_answered: false }
            });
            let outlook = match ticket.answer.try_recv() {
                Ok(outlook) => outlook,
                Err(TryRecvError::Empty) => continue,
                Err(TryRecvError::Disconnected) if ticket.is_answered => continue,
                Err(TryRecvError::Disconnected) => Outlook::Unknown("the search could not run".into()),
            };
            game.learn(ticket.serial, outlook);
            (has_news, ticket.is_answered) = (true, true);
        }
        has_news
    }
}
