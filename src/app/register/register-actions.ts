import { listHomesteads, setRegisterValues } from '../../deliverables/register/edits.ts';
import { findLinkedTargets, mapColumnsToFields } from '../../deliverables/register/match.ts';
import { createRowReader, joinRegister } from '../../operations/join.ts';
import type { HouseholdRegister } from '../../survey/settings.ts';
import type { Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import { runJob } from '../jobs/run-job.ts';
import { runOperation } from '../jobs/run-operation.ts';
import { formatCount, formatNumber, t, translateMessage } from '../language/translate.ts';
import { showInfo } from '../notices/notify.ts';
import { showTable } from '../table/table-slice.ts';
import { promptForFiles } from '../ui/files.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { setActiveRow, setRegisterFile, useRegisterSlice } from './register-slice.ts';

/** The name under which a join sees a homestead's number. */
export const NUMBER_FIELD = 'id';

const listFieldNames = ({ settings }: Survey) => settings.fields.map(({ name }) => name);

/** The homestead that holds each register row, and the homesteads that hold none. */
export function getRegisterLinks(survey: Survey) {
  const { register } = survey.settings;
  const homesteads = listHomesteads(survey);
  const links = register ? findLinkedTargets(homesteads, register, listFieldNames(survey)) : [];
  return { register, links, unlinkedHomesteads: [...new Set(homesteads).difference(new Set(links))] };
}

export async function promptForRegister(workspace: Workspace): Promise<void> {
  const [file] = await promptForFiles('.xlsx,.csv,.tsv,.txt');
  if (file) await loadRegister(workspace, file);
}

export function loadRegister({ history }: Workspace, file: File, sheetName?: string): Promise<void> {
  return runJob({ title: t`Reading the household list` }, async (job) => {
    const { register, warnings, sheetNames } = await runOperation('readRegister', { file, sheetName }, job);
    history.commit({ settings: { register } });
    const previous = useRegisterSlice.getState().workbook;
    setRegisterFile({
      file,
      sheetNames: sheetName && previous ? previous.sheetNames : sheetNames,
      sheetName: sheetName ?? sheetNames[0],
    });
    showTable('register');
    showInfo([t`Households read: ${formatNumber(register.rows.length)}.`, ...warnings.map(translateMessage)].join(' '));
  });
}

export function joinByKey(
  { survey, history }: Workspace,
  register: HouseholdRegister,
  field: string,
  column: string,
): void {
  // Setting values accepts a shape, which a bulk join must not do to one that the user has not seen.
  const { accepted = [], suggested = [] } = Object.groupBy(listHomesteads(survey), ({ status }) => status);
  const targets = accepted.map((shape) => ({
    shape,
    attributes: { ...shape.attributes, [NUMBER_FIELD]: shape.number },
  }));
  const result = joinRegister({
    targets,
    areHomesteads: true,
    fieldNames: listFieldNames(survey),
    register,
    field,
    column,
  });
  history.commit(
    setRegisterValues(survey, new Map(result.values.entries().map(([{ shape }, values]) => [shape, values]))),
  );
  const { replacements, ambiguousValues } = result;
  const replacedNumbers = [...new Set(replacements.map(({ target }) => target.shape.number))];
  showInfo(
    [
      t`Joined ${formatNumber(result.values.size)} of ${formatNumber(targets.length)} homesteads.`,
      suggested.length > 0 ? t`Left out, until you accept them: ${formatCount(suggested.length, 'homesteads')}.` : '',
      replacedNumbers.length > 0 ? t`The list replaced values of these homesteads: ${replacedNumbers.join(', ')}.` : '',
      ambiguousValues.length > 0 ? t`Not joined, because they are not unique: ${ambiguousValues.join(', ')}.` : '',
    ].join(' '),
  );
}

/** Gives a homestead the values of a row, in place of any earlier row's, and activates the next unlinked row. */
export function linkRow({ survey, history }: Workspace, rowIndex: number, homestead: Shape): void {
  const { register, links } = getRegisterLinks(survey);
  if (!register?.rows[rowIndex]) return;
  const fieldNames = listFieldNames(survey);
  const isRelinked = links.includes(homestead);
  const clearedFields = isRelinked ? mapColumnsToFields(register.columns, fieldNames) : [];
  history.commit(
    setRegisterValues(survey, new Map([[homestead, createRowReader(register, fieldNames)(rowIndex)]]), clearedFields),
  );
  if (isRelinked) showInfo(t`Homestead ${homestead.number} had another household, which is now unmatched.`);
  const nextIndex = links.findIndex((link, index) => index > rowIndex && !link);
  setActiveRow(nextIndex < 0 ? undefined : nextIndex);
}
