import { NativeSelect } from '@mantine/core';
import { expandBounds, getBounds } from '../../geometry/polygon.ts';
import { moveBuilding } from '../../survey/edits/homestead.ts';
import { findHomestead, getShapeOwner } from '../../survey/homesteads.ts';
import type { Shape } from '../../survey/shape.ts';
import { commitEdit } from '../edit/commit-edit.ts';
import { t } from '../language/translate.ts';
import { useSurvey } from '../state/use-survey.ts';
import type { Workspace } from '../workspace/workspace.ts';

const SEARCH_RADIUS_METRES = 30;

/** Shows a building's homestead with its owner, and moves the building to a nearby one. */
export function HomesteadSelect({ workspace, building }: { workspace: Workspace; building: Shape }) {
  const { survey } = workspace;
  useSurvey(({ editCount }) => editCount);
  const current = findHomestead(survey, building);
  const bounds = expandBounds(getBounds(survey.toGround(building.polygon)[0]), SEARCH_RADIUS_METRES);
  const nearby = survey.searchShown('homesteads', bounds).map(({ shape }) => shape);
  const homesteads = [...new Set(current ? [current, ...nearby] : nearby)].sort((a, b) => a.number - b.number);
  if (homesteads.length === 0) return null;
  const options = homesteads.map((homestead) => ({
    value: String(homestead.id),
    label: [homestead.number, getShapeOwner(survey, homestead) ?? []].flat().join(' · '),
  }));
  return (
    <NativeSelect
      size="xs"
      className="field"
      label={t`Homestead`}
      data={current ? options : [{ value: '', label: '—', disabled: true }, ...options]}
      value={String(current?.id ?? '')}
      onChange={({ currentTarget }) => {
        const homestead = survey.get('homesteads', Number(currentTarget.value));
        if (homestead) commitEdit(workspace, moveBuilding(survey, building, homestead));
        currentTarget.blur();
      }}
    />
  );
}
