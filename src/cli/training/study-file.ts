import { Command } from 'commander';
import { z } from 'zod';
import { openFile } from '#platform/files';
import { getErrorDetail, RooftraceError, wrapErrors } from '../../i18n/error.ts';
import { readText } from '../../platform/files.ts';
import { addTrainingOptions, type TrainingFlags } from './options.ts';

export interface StudyRow {
  readonly name: string;
  /** Arguments of `rooftrace train`. */
  readonly args: readonly string[];
  readonly flags: TrainingFlags;
}

/** Reads a JSON object of row names and their flags. Every row is validated before any is trained. */
export async function readStudy(path: string): Promise<StudyRow[]> {
  const file = await openFile(path);
  const fileName = file.name;
  const json = await wrapErrors('study.invalidJson', { fileName }, async () => JSON.parse(await readText(file)));
  const { data = {} } = z.record(z.string(), z.string()).safeParse(json);
  if (Object.keys(data).length === 0) throw new RooftraceError('study.noRows', { fileName });
  return Object.entries(data).map(([name, text]) => {
    const args = text.match(/\S+/g) ?? [];
    const command = addTrainingOptions(new Command())
      .exitOverride()
      .configureOutput({ outputError() {} });
    try {
      return { name, args, flags: command.parse(args, { from: 'user' }).opts<TrainingFlags>() };
    } catch (cause) {
      const detail = getErrorDetail(cause).replace('error: ', '');
      throw new RooftraceError('study.invalidRow', { fileName, rowName: name, detail }, { cause });
    }
  });
}
