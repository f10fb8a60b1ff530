import { openFile } from '#platform/files';
import { alignProject } from '../formats/project/align.ts';
import { readProject } from '../formats/project/read.ts';
import type { Project } from '../formats/project/write.ts';
import type { DatumShift } from '../geo/transformer.ts';
import { createMessage, type Message } from '../i18n/catalog.ts';
import { type FileRef, getFileName } from '../platform/files.ts';
import type { Job } from '../platform/job.ts';
import { listConflictingShapes } from '../survey/merge/conflicts.ts';
import { mergeSurveys } from '../survey/merge/merge.ts';
import { compareText } from '../survey/merge/values.ts';
import type { OperationResult } from './operation.ts';

export interface NamedProject extends Project {
  readonly name?: string;
}

export interface MergeProjectsOptions {
  readonly projects: readonly NamedProject[];
  /** The image that the result is for. Defaults to the largest of the projects' images. */
  readonly image?: Project['image'];
  /** For a project in another datum. Defaults to one that a project stores. */
  readonly datumShift?: DatumShift;
}

export interface MergeProjectsResult extends OperationResult {
  readonly project: Project;
  /** Count of the shapes that have an open conflict. */
  readonly conflictCount: number;
}

export async function loadProjects(files: readonly FileRef[], job: Job = {}): Promise<NamedProject[]> {
  const projects: NamedProject[] = [];
  for (const file of files) {
    job.signal?.throwIfAborted();
    projects.push({ ...(await readProject(await openFile(file))), name: getFileName(file) });
    job.onProgress?.({ done: projects.length, total: files.length });
  }
  return projects;
}

/** The result does not depend on the order of `projects`. */
export function mergeProjects(options: MergeProjectsOptions): MergeProjectsResult {
  const { projects, image = selectImage(projects) } = options;
  const storedShifts = projects.map(({ content }) => content.settings.datumShift).filter((shift) => shift !== null);
  const datumShift = options.datumShift ?? storedShifts.sort()[0];
  const inputs = projects.map((project) => ({ ...alignProject(project, image, datumShift), name: project.name }));
  const { content, overriddenKeys } =
    inputs.length === 1
      ? { content: inputs[0], overriddenKeys: [] }
      : mergeSurveys(image.placement.crsToGround, inputs);
  const warnings = [
    ...projects
      .filter((project) => project.image.id !== image.id)
      .map(({ name = '', image: other }) =>
        createMessage('merge.otherImage', { fileName: name, imageName: other.name }),
      ),
    ...overriddenKeys.map(describeOverriddenSetting),
  ];
  return { project: { image, content }, conflictCount: listConflictingShapes(content).length, warnings };
}

function selectImage(projects: readonly Project[]): Project['image'] {
  const images = projects.map(({ image }) => image);
  return images.sort(
    (a, b) => b.width * b.height - a.width * a.height || compareText(JSON.stringify(a), JSON.stringify(b)),
  )[0];
}

function describeOverriddenSetting(key: string): Message {
  const [, kind, name] = /^(class|field):(.*)$/s.exec(key) ?? [];
  if (kind === 'class' || kind === 'field') return createMessage(`merge.differs.${kind}`, { name });
  return createMessage('merge.differs.setting', { name: key });
}
