import { RooftraceError, wrapErrors } from '../../i18n/error.ts';
import { type ByteSource, readText } from '../../platform/files.ts';
import { migrateContent } from '../../survey/migrate.ts';
import { parseWithSchema } from '../parse.ts';
import { VERSION_1_SCHEMA, VERSION_2_SCHEMA } from './schema.ts';
import { FORMAT, type Project, VERSION } from './write.ts';

const MAX_MEGABYTES = 500;

export function readProject(file: ByteSource): Promise<Project> {
  const fileName = file.name;
  return wrapErrors('project.damaged', { fileName }, async () => {
    if (file.size > MAX_MEGABYTES * 1e6)
      throw new RooftraceError('project.tooLarge', { fileName, limitMb: MAX_MEGABYTES });
    const stored = JSON.parse(await readText(file));
    if (stored?.format !== FORMAT) throw new RooftraceError('project.wrongFormat', { fileName });
    if (stored.version > VERSION) throw new RooftraceError('project.newerVersion', { fileName });
    if (stored.version === 1) {
      const { image, ...content } = parseWithSchema(VERSION_1_SCHEMA, stored);
      return { image, content: migrateContent(content) };
    }
    const { image, ...content } = parseWithSchema(VERSION_2_SCHEMA, stored);
    return { image, content };
  });
}
