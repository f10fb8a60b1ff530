import { Alert, Button, Group, Text } from '@mantine/core';
import type { NamedProject } from '../../operations/merge-projects.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t } from '../language/translate.ts';
import { runAndReportErrors } from '../notices/notify.ts';
import { Dialog } from '../ui/Dialog.tsx';
import type { Workspace } from '../workspace/workspace.ts';
import { applyProjects } from './apply-projects.ts';
import { isUntouched } from './incoming.ts';

export function ProjectDialog({ workspace, projects }: { workspace: Workspace; projects: readonly NamedProject[] }) {
  const otherImage = projects.find(({ image }) => image.id !== workspace.imageId)?.image;
  const hasWork = !isUntouched(workspace.survey);
  const apply = (mode: 'merge' | 'replace') => {
    closeDialog();
    void runAndReportErrors(() => applyProjects(workspace, projects, mode));
  };
  return (
    <Dialog title={t`Open “${projects.map(({ name }) => name).join(', ')}”`} size="lg">
      {otherImage && (
        <Alert color="yellow" p="xs" role="status" className="wrapping">
          {t`This project was made on a different image, “${otherImage.name}”. Its outlines may not fit these roofs, and no ground counts as reviewed.`}
        </Alert>
      )}
      {hasWork && (
        <Text size="sm">{t`This image has work on it already. Merging keeps both, and shows where they disagree. You can undo either choice.`}</Text>
      )}
      <Group justify="end">
        <Button variant="default" onClick={closeDialog}>{t`Cancel`}</Button>
        <Button variant="default" onClick={() => apply('replace')}>
          {hasWork ? t`Replace my work` : t`Open it anyway`}
        </Button>
        {hasWork && <Button onClick={() => apply('merge')}>{t`Merge with my work`}</Button>}
      </Group>
    </Dialog>
  );
}
