import { Button, Group, Loader, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { findFix, setWaiver } from '../../deliverables/checks/fixes.ts';
import type { Issue } from '../../deliverables/checks/issue.ts';
import { commitEdit } from '../edit/commit-edit.ts';
import { selectShapes } from '../edit/selection.ts';
import { formatNumber, t, translateMessage } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { type Column, SortableTable } from '../table/SortableTable.tsx';
import { TableHeader } from '../table/TableHeader.tsx';
import type { Workspace } from '../workspace/workspace.ts';
import { useIssues } from './use-issues.ts';

const COLUMNS: Column<Issue>[] = [
  { title: translateMessage({ code: 'check.issueColumn' }), read: ({ message }) => translateMessage(message) },
  { title: translateMessage({ code: 'check.waiverColumn' }), read: ({ waiverReason }) => waiverReason },
];

export function ChecksPanel({ mapView }: { mapView: MapView }) {
  const { workspace } = mapView;
  const { survey } = workspace;
  const { result, isOutdated } = useIssues(workspace);
  const { issues = [], openCount = 0, waivedCount = 0 } = result ?? {};
  const [selectedKey, setSelectedKey] = useState<string>();
  const selectedIssue = issues.find(({ key }) => key === selectedKey);
  const pickIssue = ({ key, shapes, location }: Issue) => {
    setSelectedKey(key);
    selectShapes(shapes.flatMap(({ layer, id }) => (layer === shapes[0].layer && survey.get(layer, id)) || []));
    mapView.flyTo([survey.toGround(location)]);
  };
  return (
    <>
      <TableHeader>
        {selectedIssue && (
          <IssueActions key={selectedKey} workspace={workspace} issue={selectedIssue} isDisabled={isOutdated} />
        )}
        {isOutdated && <Loader size="xs" aria-label={t`Checking`} role="status" />}
      </TableHeader>
      <SortableTable
        label={t`Checks`}
        rows={issues}
        columns={COLUMNS}
        selection={selectedIssue}
        isSelected={(issue) => issue === selectedIssue}
        onPick={pickIssue}
      />
      <Text size="xs" className="table-total" data-testid="table-total">
        <span>{result ? t`${formatNumber(openCount)} open, ${formatNumber(waivedCount)} waived` : t`Checking`}</span>
        {issues.length < openCount + waivedCount && t`The first ${formatNumber(issues.length)} are listed.`}
      </Text>
    </>
  );
}

function IssueActions({ workspace, issue, isDisabled }: { workspace: Workspace; issue: Issue; isDisabled: boolean }) {
  const { survey, history } = workspace;
  const [reason, setReason] = useState('');
  if (issue.waiverReason !== undefined) {
    return (
      <Button
        size="xs"
        variant="default"
        disabled={isDisabled}
        onClick={() => history.commit(setWaiver(survey, issue, undefined))}
      >
        {t`Withdraw the waiver`}
      </Button>
    );
  }
  const fix = findFix(survey, issue);
  return (
    <Group
      component="form"
      gap="xs"
      wrap="nowrap"
      onSubmit={(event) => {
        event.preventDefault();
        history.commit(setWaiver(survey, issue, reason.trim()));
      }}
    >
      {fix && (
        <Button size="xs" disabled={isDisabled} onClick={() => commitEdit(workspace, fix.createEdit())}>
          {translateMessage(fix.label)}
        </Button>
      )}
      <TextInput
        size="xs"
        aria-label={t`Reason to waive`}
        placeholder={t`Reason to waive`}
        value={reason}
        onChange={({ currentTarget }) => setReason(currentTarget.value)}
      />
      <Button size="xs" variant="default" type="submit" disabled={isDisabled || reason.trim() === ''}>
        {t`Waive`}
      </Button>
    </Group>
  );
}
