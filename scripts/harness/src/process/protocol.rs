//! What the harness and a supervisor say to each other: lists of length-prefixed byte strings.

use super::{Excess, Exit, Invocation, Job, Limits, Usage};
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

/// How the program ended, or why it could not start.
pub type Reply = Result<Exit, String>;

const EXCESSES: [Excess; 4] = [Excess::Time, Excess::Waiting, Excess::Memory, Excess::Output];

pub fn send_job(to: &mut impl Write, job: &Job) -> io::Result<()> {
    let Limits { time, memory, stack } = job.limits;
    let paths = [&job.directory, &job.stdin, &job.stdout, &job.stderr].map(|path| path.as_os_str());
    let words = paths.into_iter().chain(job.invocation.0.iter().map(OsString::as_os_str));
    send(
        to,
        [time.as_micros() as u64, memory, stack],
        &words.map(OsStrExt::as_bytes).collect::<Vec<_>>(),
    )
}

pub fn receive_job(from: &mut impl Read) -> io::Result<Job> {
    let ([time, memory, stack], strings) = receive(from)?;
    let mut words = strings.into_iter().map(OsString::from_vec);
    let [directory, stdin, stdout, stderr] =
        std::array::from_fn(|_| words.next().unwrap_or_default().into());
    let limits = Limits { time: Duration::from_micros(time), memory, stack };
    Ok(Job { invocation: Invocation(words.collect()), directory, stdin, stdout, stderr, limits })
}

pub fn send_reply(to: &mut impl Write, reply: &Reply) -> io::Result<()> {
    match reply {
        Ok(Exit { status, usage, excess, wrote_stderr }) => {
            let excess =
                EXCESSES.iter().position(|&known| Some(known) == *excess).unwrap_or(EXCESSES.len());
            let cpu = usage.cpu.as_micros() as u64;
            send(
                to,
                [
                    status.into_raw() as u64,
                    cpu,
                    usage.memory,
                    excess as u64,
                    u64::from(*wrote_stderr),
                ],
                &[],
            )
        }
        Err(cause) => send(to, [0; 5], &[cause.as_bytes()]),
    }
}

pub fn receive_reply(from: &mut impl Read) -> io::Result<Reply> {
    let ([status, cpu, memory, excess, wrote_stderr], strings) = receive(from)?;
    Ok(match strings.first() {
        Some(cause) => Err(String::from_utf8_lossy(cause).into_owned()),
        None => Ok(Exit {
            status: ExitStatus::from_raw(status as i32),
            usage: Usage { cpu: Duration::from_micros(cpu), memory },
            excess: EXCESSES.get(excess as usize).copied(),
            wrote_stderr: wrote_stderr != 0,
        }),
    })
}

fn send<const N: usize>(
    to: &mut impl Write,
    numbers: [u64; N],
    strings: &[&[u8]],
) -> io::Result<()> {
    let mut message = numbers.map(u64::to_ne_bytes).concat();
    message.extend((strings.len() as u64).to_ne_bytes());
    for string in strings {
        message.extend((string.len() as u64).to_ne_bytes());
        message.extend(*string);
    }
    to.write_all(&message)?;
    to.flush()
}

fn receive<const N: usize>(from: &mut impl Read) -> io::Result<([u64; N], Vec<Vec<u8>>)> {
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = receive_number(from)?;
    }
    let strings = (0..receive_number(from)?).map(|_| {
        let mut string = vec![0; receive_number(from)? as usize];
        from.read_exact(&mut string).map(|()| string)
    });
    Ok((numbers, strings.collect::<io::Result<_>>()?))
}

fn receive_number(from: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    from.read_exact(&mut bytes).map(|()| u64::from_ne_bytes(bytes))
}
