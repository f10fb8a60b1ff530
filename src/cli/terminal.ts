import { formatMessage, type Message } from '../i18n/catalog.ts';
import { getErrorDetail, hasErrorCode } from '../i18n/error.ts';
import { formatDuration } from '../i18n/numbers.ts';
import { createRemainingTimeEstimator, type Job } from '../platform/job.ts';

const CLEAR_LINE = '\r\x1b[K';
const PROGRESS_INTERVAL_MS = process.stderr.isTTY ? 100 : 30_000;

// A reader such as `head` may close the pipe early, which is no failure of the command.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

/** Removes the credentials and query of every URL in `text`, since they can grant access to the file. */
export const redactUrls = (text: string) =>
  text.replace(/(https?:\/\/)(?:[^\s/]*@)?([^\s?#"”]*)(?:[?#][^\s"”]*)?/gi, '$1$2');

function writeLine(stream: NodeJS.WriteStream, line: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  stream.write(`${redactUrls(line)}\n`);
}

/** For results. */
export const writeStdout = (line: string) => writeLine(process.stdout, line);

/** For progress, warnings and errors. */
export const writeStderr = (line: string) => writeLine(process.stderr, line);

export function writeWarnings(warnings: readonly Message[]): void {
  for (const warning of warnings) writeStderr(formatMessage(warning));
}

export function writeError(error: unknown): void {
  const hint = hasErrorCode(error, 'crs.datumShiftRequired') ? ' Pass it as --shift.' : '';
  writeStderr(`error: ${getErrorDetail(error)}${hint}`);
}

/** Aligns the first column left and the others right. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const cells = rows.map((row) => row.map(redactUrls));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  for (const row of cells) {
    writeStdout(row.map((text, column) => text[column === 0 ? 'padEnd' : 'padStart'](widths[column])).join('  '));
  }
}

/** Reports progress on standard error: in one updating line on a terminal, and otherwise in periodic lines. */
export function createTerminalJob(unit: string): Job {
  const estimateRemainingSeconds = createRemainingTimeEstimator();
  let lastRenderTime = performance.now();
  return {
    onProgress(progress) {
      const seconds = estimateRemainingSeconds(progress);
      if (performance.now() - lastRenderTime < PROGRESS_INTERVAL_MS) return;
      lastRenderTime = performance.now();
      const remaining = seconds === undefined ? '' : `, ${formatDuration(seconds)} left`;
      const line = `${progress.done} of ${progress.total} ${unit}${remaining}`;
      process.stderr.write(process.stderr.isTTY ? CLEAR_LINE + line : `${line}\n`);
    },
  };
}
