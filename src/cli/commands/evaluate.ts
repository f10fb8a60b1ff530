import { type Command, Option } from 'commander';
import { isVectorName } from '../../formats/registry.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { compareEvaluations, evaluateTestSets } from '../../learning/evaluation/evaluate.ts';
import { createFeaturePredictor } from '../../learning/evaluation/predictors.ts';
import { type EvaluationSummary, formatRemarks, formatScoreTable } from '../../learning/evaluation/table.ts';
import { DEFAULT_MODEL } from '../../network/shipped.ts';
import { evaluateModel } from '../../operations/evaluate.ts';
import { DEGRADATIONS, type Degradation } from '../../raster/degrade.ts';
import {
  createShadowsOption,
  createSplitOption,
  createTrustAllOption,
  DATA_HELP,
  MODEL_HELP,
} from '../common-options.ts';
import { loadModelArgument, type ModelFlags } from '../model.ts';
import { addExternalModelOptions, addGeoreferenceOptions } from '../option-groups.ts';
import { checkExtension, type GuardedOutput, guardOutput } from '../output/guard.ts';
import { createTerminalJob, printTable, writeStdout } from '../terminal.ts';
import { listDataInputs, openDataSources } from '../training/sources.ts';
import { createTestSet, type TestFlags } from '../training/test-sets.ts';
import { loadBuildings } from '../vector.ts';
import { addVectorInputOptions } from '../vector-options.ts';

interface Options extends TestFlags, ModelFlags {
  readonly model: string;
  readonly found?: string;
  readonly against?: string;
  readonly classes?: string[];
  readonly shadows: 'on' | 'off';
  readonly robustness?: boolean;
  readonly json?: boolean;
  readonly output?: string;
}

export function defineCommand(command: Command): void {
  command
    .argument('<data...>', DATA_HELP)
    .option('--model <name|path>', MODEL_HELP, DEFAULT_MODEL)
    .addOption(new Option('--found <vector>', 'score these buildings instead').conflicts(['model', 'robustness']))
    .option('--labels <vector>', 'the labels of one image, if they are not beside it')
    .option('--area <vector>', 'score only here, where the labels are complete')
    .addOption(createTrustAllOption())
    .addOption(createSplitOption())
    .option('--against <model|vector>', 'compare with this by a paired t-test')
    .option('--classes <names...>', 'the kinds of building to tell apart; by default, the model’s')
    .addOption(createShadowsOption())
    .option('--robustness', 'score again under noise, motion blur and changed brightness')
    .option('--json', 'print JSON')
    .option('-o, --output <file>', 'also write an .html report or a .json file')
    .action(run);
  addGeoreferenceOptions(command);
  addVectorInputOptions(command);
  addExternalModelOptions(command);
}

async function run(data: string[], options: Options): Promise<void> {
  const { found, labels, area, against, output } = options;
  if (output) checkExtension(output, '.html', '.json');
  const inputs = [...(await listDataInputs(data)), labels, area, found, against, options.model];
  const reportFile = output ? await guardOutput(output, { inputs }) : undefined;
  const subject = found ?? options.model;
  const subjectModel = found ? undefined : await loadModelArgument(subject, options);
  const classes = options.classes ?? subjectModel?.settings.classes ?? ['building'];
  const sources = await openDataSources(data, classes);
  const vectorPath = [labels, area, found, against].find((name) => name && isVectorName(name));
  if (vectorPath && (sources.length > 1 || sources[0].voc))
    throw new RooftraceError('evaluation.vectorNeedsOneImage', { path: vectorPath });
  const sets = await Promise.all(sources.map((source) => createTestSet(source, options)));

  const evaluateSubject = async (name: string, degradation?: Degradation) => {
    const job = createTerminalJob('images');
    if (name === found || (name !== subject && isVectorName(name))) {
      return evaluateTestSets(
        sets,
        createFeaturePredictor(({ image }) => loadBuildings(name, image, options)),
        classes,
        job,
      );
    }
    const model = (name === subject && subjectModel) || (await loadModelArgument(name));
    return evaluateModel(
      { model, device: 'auto', sets, classes, degradation, liftsShadows: options.shadows === 'on' },
      job,
    );
  };

  let summary: EvaluationSummary = { subject, evaluation: await evaluateSubject(subject) };
  if (against) {
    const other = await evaluateSubject(against);
    const test = compareEvaluations(summary.evaluation, other);
    summary = { ...summary, against: { subject: against, meanIou: other.meanIou, ...test } };
  }
  for (const name of options.robustness ? (Object.keys(DEGRADATIONS) as Degradation[]) : []) {
    const { meanIou } = await evaluateSubject(subject, name);
    summary = { ...summary, robustness: { ...summary.robustness, [name]: meanIou } };
  }
  await writeSummary(summary, options, reportFile);
}

async function writeSummary(summary: EvaluationSummary, { json, output = '' }: Options, reportFile?: GuardedOutput) {
  const { evaluation, ...rest } = summary;
  const { meanIou, scores, curve } = evaluation;
  const jsonText = JSON.stringify({ ...rest, meanIou, scores, curve });
  await reportFile?.writeFile(
    /html$/i.test(output)
      ? await (await import('../../learning/evaluation/report.tsx')).renderEvaluationReport(summary)
      : jsonText,
  );
  if (json) return writeStdout(jsonText);
  printTable(formatScoreTable(scores));
  for (const remark of formatRemarks(summary)) writeStdout(remark);
}
