import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Command } from 'commander';
import { formatStudyTable, renderStudyReport, type StudyResult } from '../../learning/evaluation/study.tsx';
import { measureModelCost } from '../../network/cost.ts';
import { loadRooftraceModel } from '../../network/load-model.ts';
import { evaluateModel } from '../../operations/evaluate.ts';
import { createSplitOption, createTrustAllOption, DATA_HELP } from '../common-options.ts';
import { createNumberParser } from '../options.ts';
import { guardOutput } from '../output/guard.ts';
import { createTerminalJob, printTable, writeStderr } from '../terminal.ts';
import { listTrainingInputs } from '../training/options.ts';
import { listDataInputs, openDataSources } from '../training/sources.ts';
import { computeResultKey, loadCachedJson, trainIfMissing } from '../training/study-cache.ts';
import { readStudy, type StudyRow } from '../training/study-file.ts';
import { createTestSet } from '../training/test-sets.ts';

interface Options {
  readonly output: string;
  readonly val: string[];
  readonly test?: string[];
  readonly split: string;
  readonly steps: number;
  readonly trustAll?: boolean;
}

export function defineCommand(command: Command): void {
  command
    .argument('<recipes>', 'a JSON file with the flags of `train` under each row’s name')
    .argument('<data...>', DATA_HELP)
    .requiredOption('--val <data...>', 'data that fits each model’s threshold')
    .requiredOption(
      '-o, --output <directory>',
      'for the models and the report; a rerun reuses the results that are still valid',
    )
    .option('--test <data...>', 'data to score on, in place of --val')
    .addOption(createSplitOption())
    .addOption(createTrustAllOption())
    .option(
      '--steps <n>',
      'optimiser steps for each row that does not give its own',
      createNumberParser(1, 1e7, 1),
      1000,
    )
    .action(run);
}

async function run(studyPath: string, data: string[], options: Options): Promise<void> {
  const { output, val, test = val, split, steps, trustAll } = options;
  const rows = await readStudy(studyPath);
  // Invalid data is refused before the first row is trained.
  const dataInputs = await listDataInputs([...data, ...val]);
  const testInputs = await listDataInputs(test);
  const rowInputs = await Promise.all(rows.map(({ flags }) => listTrainingInputs(flags)));
  await createTestSets(options, []);
  await mkdir(output, { recursive: true });
  const title = basename(studyPath, '.json');
  const reportFile = await guardOutput(join(output, `${title}.html`), {
    inputs: [studyPath, ...dataInputs, ...testInputs],
  });

  const results: StudyResult[] = [];
  for (const [i, row] of rows.entries()) {
    writeStderr(`${row.name} (${i + 1} of ${rows.length})`);
    const args = [
      ...data,
      '--val',
      ...val,
      '--steps',
      String(steps),
      ...(trustAll ? ['--trust-all'] : []),
      ...row.args,
    ];
    // A file's name is a digest of its inputs and options, so studies in one directory share their identical rows.
    const modelPath = join(output, `${await computeResultKey(args, [...dataInputs, ...rowInputs[i]])}.safetensors`);
    const trainingSeconds = await trainIfMissing(args, modelPath);
    const scoresPath = `${modelPath}.${await computeResultKey([split], [...testInputs, modelPath])}.json`;
    const scores = await loadCachedJson(scoresPath, () => scoreRow(row, modelPath, options));
    results.push({ ...scores, name: row.name, trainingSeconds });
  }
  await reportFile.writeFile(renderStudyReport(title, results));
  printTable(formatStudyTable(results));
}

async function createTestSets({ val, test = val, split, trustAll }: Options, classes: readonly string[]) {
  return Promise.all(
    (await openDataSources(test, classes)).map((source) => createTestSet(source, { split, trustAll })),
  );
}

async function scoreRow({ flags }: StudyRow, modelPath: string, options: Options) {
  const model = await loadRooftraceModel([modelPath]);
  const sets = await createTestSets(options, model.settings.classes);
  const { meanIou, scores, cellIous } = await evaluateModel(
    { model, device: 'auto', sets, liftsShadows: flags.shadows === 'on' },
    createTerminalJob('images'),
  );
  return { evaluation: { meanIou, scores, cellIous }, ...(await measureModelCost(model)) };
}
