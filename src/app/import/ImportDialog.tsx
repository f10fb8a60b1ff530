import { Button, Checkbox, Group, Loader, Stack, Text } from '@mantine/core';
import { useEffect, useState } from 'react';
import type { Message } from '../../i18n/catalog.ts';
import type { ImportChoices, ImportRole } from '../../operations/import/choices.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t, translateMessage } from '../language/translate.ts';
import { formatError, showInfo } from '../notices/notify.ts';
import { Dialog, ErrorText } from '../ui/Dialog.tsx';
import type { Workspace } from '../workspace/workspace.ts';
import { ContentChoices } from './ContentChoices.tsx';
import { commitImport, describeResult } from './commit-import.ts';
import { FirstRows } from './FirstRows.tsx';
import { PreviewMap } from './PreviewMap.tsx';
import { ReadingChoices } from './ReadingChoices.tsx';
import { useImportPreview } from './use-import-preview.ts';
import './import.css';

interface ImportDialogProps {
  readonly workspace: Workspace;
  /** Each is a file with its sidecars. They are previewed one after another. */
  readonly sources: readonly (readonly File[])[];
  readonly initialRole?: ImportRole;
  /** Skips, without a preview, a source that lies off the image. */
  readonly wereDeferred?: boolean;
}

export function ImportDialog({ sources, ...props }: ImportDialogProps) {
  const [progress, setProgress] = useState({ sources, index: 0 });
  const index = progress.sources === sources ? progress.index : 0;
  const files = sources[index];
  const isLast = index === sources.length - 1;
  const showNext = () => (isLast ? closeDialog() : setProgress({ sources, index: index + 1 }));
  const key = [index, files[0].name, files[0].size, files[0].lastModified].join();
  return <SourceDialog key={key} {...props} files={files} onSkip={isLast ? undefined : showNext} onFinish={showNext} />;
}

/** The messages name the command line's flag for each choice in brackets, where the dialog has a control. */
const formatImportMessage = (message: Message) => translateMessage(message).replace(/ ?[(（]--[^)）]*[)）]/g, '');

interface SourceDialogProps extends Omit<ImportDialogProps, 'sources'> {
  readonly files: readonly File[];
  onSkip?(): void;
  onFinish(): void;
}

function SourceDialog({ workspace, files, initialRole, wereDeferred, onSkip, onFinish }: SourceDialogProps) {
  const { image, survey } = workspace;
  const { name } = files[0];
  const [choices, setChoices] = useState<ImportChoices>({
    role: initialRole,
    shift: survey.settings.datumShift ?? undefined,
  });
  const [hasUnappliedText, setHasUnappliedText] = useState(false);
  // A mask labels every pixel, but a survey in progress may hold suggestions that nobody has seen.
  const [marksReviewed, setMarksReviewed] = useState(survey.buildingCount === 0);
  const [commitError, setCommitError] = useState<string>();
  const { preview, isCurrent } = useImportPreview(files, image, choices);
  const changeChoices = (change: ImportChoices) => setChoices((current) => ({ ...current, ...change }));

  const isUnrelated = wereDeferred && ['vector.offImage', 'import.noPointOnImage'].includes(preview?.error?.code ?? '');
  useEffect(() => {
    if (!isUnrelated) return;
    showInfo(t`“${name}” was not imported, because it does not lie on this image.`);
    onFinish();
  }, [isUnrelated, name, onFinish]);

  const isMaskOfBuildings = preview?.kind === 'mask' && preview.choices.role === 'buildings';
  const canImport = isCurrent && !hasUnappliedText && preview?.result !== undefined;
  const submit = () => {
    if (!canImport) return;
    try {
      showInfo(commitImport(workspace, preview, { name, marksReviewed: isMaskOfBuildings && marksReviewed }));
      onFinish();
    } catch (error) {
      setCommitError(formatError(error));
    }
  };

  return (
    <Dialog title={t`Import “${name}”`} size={860} closeOnClickOutside={false} onSubmit={submit}>
      {preview && (
        <>
          <div className="import-columns">
            <PreviewMap workspace={workspace} preview={preview} />
            <Stack gap="xs">
              <ContentChoices preview={preview} choices={choices} onChange={changeChoices} />
              {isMaskOfBuildings && (
                <Checkbox
                  label={t`The mask has every building: mark its ground as reviewed`}
                  checked={marksReviewed}
                  onChange={({ currentTarget }) => setMarksReviewed(currentTarget.checked)}
                />
              )}
              <ReadingChoices
                image={image}
                preview={preview}
                choices={choices}
                onChange={changeChoices}
                onEditing={setHasUnappliedText}
              />
            </Stack>
          </div>
          <FirstRows preview={preview} />
          {preview.warnings.map(formatImportMessage).map((text) => (
            <Text key={text} size="sm" className="wrapping import-warning">
              {text}
            </Text>
          ))}
        </>
      )}
      <ErrorText text={preview?.error ? formatImportMessage(preview.error) : commitError} />
      <Group gap="xs">
        {!isCurrent && <Loader size="sm" role="progressbar" aria-label={t`Reading`} />}
        <Text size="sm" mr="auto">
          {isCurrent && preview && describeResult(preview)}
        </Text>
        <Button variant="default" onClick={closeDialog}>{t`Cancel`}</Button>
        {onSkip && <Button variant="default" onClick={onSkip}>{t`Skip this file`}</Button>}
        <Button type="submit" disabled={!canImport}>{t`Import`}</Button>
      </Group>
    </Dialog>
  );
}
