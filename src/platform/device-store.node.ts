import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import { join } from 'node:path';

const DIRECTORY = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'rooftrace', 'device-checks');

/** The host name is part of the path because cluster nodes share home directories. */
const getPath = (key: string) => join(DIRECTORY, `${encodeURIComponent(`${hostname()} ${key}`)}.json`);

export async function readDeviceRecord(key: string): Promise<unknown> {
  return JSON.parse(await readFile(getPath(key), 'utf8'));
}

export async function writeDeviceRecord(key: string, record: object): Promise<void> {
  await mkdir(DIRECTORY, { recursive: true });
  await writeFile(getPath(key), JSON.stringify(record));
}
