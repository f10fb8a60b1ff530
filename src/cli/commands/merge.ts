import type { Command } from 'commander';
import { writeProject } from '../../formats/project/write.ts';
import { hasExtension, PROJECT_EXTENSION } from '../../formats/registry.ts';
import { createMessage } from '../../i18n/catalog.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { formatEnglishCount } from '../../i18n/numbers.ts';
import { loadProjects, mergeProjects } from '../../operations/merge-projects.ts';
import { Survey } from '../../survey/survey.ts';
import { guardOutput } from '../output/guard.ts';
import { writeStdout, writeWarnings } from '../terminal.ts';

export function defineCommand(command: Command): void {
  command
    .argument('<projects...>', 'project files of one image, in any order')
    .requiredOption('-o, --output <file>', `the merged ${PROJECT_EXTENSION} file`)
    .action(runMerge);
}

async function runMerge(paths: string[], { output: outputPath }: { output: string }): Promise<void> {
  if (!hasExtension(outputPath, PROJECT_EXTENSION))
    throw new RooftraceError('merge.outputExtension', { path: outputPath });
  const output = await guardOutput(outputPath, { inputs: paths });
  const { project, conflictCount, warnings } = mergeProjects({ projects: await loadProjects(paths) });
  await output.writeFile(writeProject(project));
  writeWarnings(warnings);
  if (conflictCount > 0) writeWarnings([createMessage('merge.openConflicts', { count: conflictCount })]);
  const { buildingCount } = new Survey(project.image.placement.crsToGround, project.content);
  writeStdout(`Wrote ${formatEnglishCount(buildingCount, 'building')} to ${outputPath}`);
}
