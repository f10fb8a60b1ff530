import { Alert, Button, Group, Text } from '@mantine/core';
import { useEffect, useState } from 'react';
import { createMergeEdit, createReplaceEdit } from '../../survey/merge/edits.ts';
import { formatCount, t, translateMessage } from '../language/translate.ts';
import { runAndReportErrors, showInfo } from '../notices/notify.ts';
import { type EarlierSurvey, findEarlierSurvey, readEarlierContent } from '../workspace/earlier-survey.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { commitIncomingEdit, isUntouched } from './incoming.ts';
import { saveProject } from './project-commands.ts';

/** A storage error, which stays until storing works again, or else the offer of a mosaic's earlier survey. */
export function StorageBanner({ workspace }: { workspace: Workspace }) {
  const error = workspace.autosave.useState((state) => state.error);
  if (!error) return <EarlierSurveyOffer workspace={workspace} />;
  return (
    <Alert className="storage-fault" color="red" variant="filled" radius={0} py={6} role="alert">
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm">{t`This browser is not storing your work (${translateMessage(error)}). It is still here: save it as a file before you close this tab.`}</Text>
        {workspace.backup && (
          <Button
            size="xs"
            variant="white"
            c="dark"
            flex="none"
            onClick={() => saveProject(workspace)}
          >{t`Save the project`}</Button>
        )}
      </Group>
    </Alert>
  );
}

function EarlierSurveyOffer({ workspace }: { workspace: Workspace }) {
  const [earlier, setEarlier] = useState<EarlierSurvey>();
  useEffect(() => {
    if (isUntouched(workspace.survey)) findEarlierSurvey(workspace).then(setEarlier, () => {});
  }, [workspace]);
  if (!earlier) return null;
  const continueSurvey = async () => {
    const content = await readEarlierContent(workspace, earlier.imageId);
    const createEdit = isUntouched(workspace.survey) ? createReplaceEdit : createMergeEdit;
    if (content) showInfo(commitIncomingEdit(workspace, createEdit(workspace.survey, content)));
    setEarlier(undefined);
  };
  return (
    <Alert className="storage-fault" radius={0} py={6} role="status">
      <Group wrap="nowrap" gap="xs">
        <Text size="sm" flex={1}>
          {t`This browser has a survey of “${earlier.imageName}” on the same ground, with ${formatCount(earlier.count, 'buildings')}.`}
        </Text>
        <Button
          size="xs"
          flex="none"
          onClick={() => runAndReportErrors(continueSurvey)}
        >{t`Continue that survey`}</Button>
        <Button size="xs" flex="none" variant="default" onClick={() => setEarlier(undefined)}>{t`Start afresh`}</Button>
      </Group>
    </Alert>
  );
}
