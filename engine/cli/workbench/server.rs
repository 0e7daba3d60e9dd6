//! Answers the browser: its own files, the engine, and the user's files. Each connection has a thread.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::drafts::Drafts;
use super::guard::Doorkeeper;
use super::http::{MOST_BODY_BYTES, Rebuff, RequestHead, respond, write_head};
use super::workspace::Folders;
use crate::diagnostic::Error;
use crate::search::Solver;
use crate::session::{STACK_BYTES, Workbench};

// `ASSETS`: the browser's files, by their paths under `engine/`.
include!(concat!(env!("OUT_DIR"), "/assets.rs"));

const MOST_CONNECTIONS: usize = 128;
const PATIENCE: Duration = Duration::from_secs(20);
const NOT_FOUND: Rebuff = Rebuff("404 Not Found", "The workbench has nothing here.");

pub(super) struct Server {
    doorkeeper: Doorkeeper,
    /// One request at a time looks at the disk, so nothing comes between checking a file and replacing it.
    folders: Mutex<Folders>,
    workbench: Workbench,
    solver: Solver,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum FileRequest {
    List,
    /// Each file's path, and the stamp of what the browser has of it.
    Read(Vec<(String, Option<String>)>),
    Save {
        path: String,
        text: String,
        stamp: Option<String>,
    },
    Draft(String, Value),
}

impl Server {
    pub fn new(doorkeeper: Doorkeeper, folders: Folders, workbench: Workbench, solver: Solver) -> Self {
        Self { doorkeeper, folders: Mutex::new(folders), workbench, solver }
    }

    fn folders(&self) -> MutexGuard<'_, Folders> {
        self.folders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Goes on until the process is stopped.
    pub fn serve(&self, listener: &TcpListener) {
        let open = &AtomicUsize::new(0);
        thread::scope(|scope| {
            for stream in listener.incoming().flatten().filter(|_| open.load(Relaxed) < MOST_CONNECTIONS) {
                open.fetch_add(1, Relaxed);
                let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    self.converse(&Arc::new(stream));
                    open.fetch_sub(1, Relaxed);
                });
                open.fetch_sub(usize::from(spawned.is_err()), Relaxed);
            }
        });
    }

    fn converse(&self, stream: &Arc<TcpStream>) {
        let _ = (stream.set_read_timeout(Some(PATIENCE)), stream.set_write_timeout(Some(PATIENCE)));
        let _ = stream.set_nodelay(true);
        if let Err(Rebuff(status, advice)) = self.route(stream) {
            respond(stream, status, "text/plain; charset=utf-8", advice.as_bytes());
            // Closing on what is unread would reset the connection, and the refusal could be lost.
            let _ = (stream.shutdown(Shutdown::Write), stream.set_read_timeout(Some(Duration::from_secs(1))));
            let _ = std::io::copy(&mut (&**stream).take(2 * MOST_BODY_BYTES as u64), &mut std::io::sink());
        }
    }

    fn route(&self, stream: &Arc<TcpStream>) -> Result<(), Rebuff> {
        let head = RequestHead::read(stream)?;
        match (head.method.as_str(), self.doorkeeper.admit(&head)?.as_str()) {
            ("POST", "ask") => self.ask(&head.body(stream)?, stream),
            ("POST", "files") => {
                let request = serde_json::from_slice(&head.body(stream)?);
                let request =
                    request.map_err(|_| Rebuff("400 Bad Request", "This request can't be read."))?;
                let reply = self.files(request).unwrap_or_else(|error| json!({ "error": error.first() }));
                respond(stream, "200 OK", "application/json", reply.to_string().as_bytes());
            }
            ("GET", path) => {
                let path = if path.is_empty() { "workbench/index.html" } else { path };
                let (_, text) = ASSETS.iter().find(|asset| asset.0 == path).ok_or(NOT_FOUND)?;
                let kind = path.rsplit('.').next().unwrap_or_default().replace("js", "javascript");
                respond(stream, "200 OK", &format!("text/{kind}; charset=utf-8"), text.as_bytes());
            }
            _ => return Err(NOT_FOUND),
        }
        Ok(())
    }

    /// The browser cancels a request by hanging up.
    fn ask(&self, request: &[u8], stream: &Arc<TcpStream>) {
        let (is_cancelled, outlet) = (Arc::new(AtomicBool::new(false)), Arc::clone(stream));
        if stream
            .set_read_timeout(None)
            .and_then(|()| write_head(stream, "200 OK", "application/x-ndjson", None))
            .is_err()
        {
            return;
        }
        thread::scope(|scope| {
            let _ = thread::Builder::new().spawn_scoped(scope, || {
                let _ = std::io::copy(&mut &**stream, &mut std::io::sink());
                is_cancelled.store(true, Relaxed);
            });
            let solver = self.solver.clone().cancel_flag(Arc::clone(&is_cancelled));
            // Progress may be reported from any of a search's threads.
            let outlet = Mutex::new(outlet);
            let send = move |bytes: &[u8]| drop(outlet.lock().map(|it| (&**it).write_all(bytes)));
            self.workbench.reply(request, &solver, &|from, name| self.folders().base(from, name), send);
            let _ = stream.shutdown(Shutdown::Both);
        });
    }

    fn files(&self, request: FileRequest) -> Result<Value, Error> {
        let mut folders = self.folders();
        match request {
            FileRequest::List => {
                let mut listing = folders.list();
                listing["drafts"] = Drafts::of(folders.home()).all();
                Ok(listing)
            }
            FileRequest::Read(files) => {
                Ok(files.iter().map(|(path, stamp)| folders.read(path, stamp.as_deref())).collect())
            }
            FileRequest::Save { path, text, stamp } => folders.save(&path, &text, stamp.as_deref()),
            FileRequest::Draft(path, draft) => {
                Drafts::of(folders.home()).keep(path, draft).map(|()| json!({}))
            }
        }
    }
}
