import { Alert, Button, Checkbox, Group, Pill, SegmentedControl, Text } from '@mantine/core';
import { useState } from 'react';
import { startWorker } from '#platform/workers';
import { DATASET_FORMATS, type DatasetFormat } from '../../formats/dataset/dataset.ts';
import { TILING_DEFAULTS } from '../../formats/dataset/tiling/options.ts';
import { DatasetExportMenu } from '../dataset/DatasetExportMenu.tsx';
import { useDatasetSlice } from '../dataset/dataset-slice.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t } from '../language/translate.ts';
import { formatError, runAndReportErrors } from '../notices/notify.ts';
import { Dialog, ErrorText } from '../ui/Dialog.tsx';
import { promptForFiles } from '../ui/files.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { FORMAT_LABELS } from './format-labels.ts';
import { exportTrainingData, loadSurveyedImage, type TrainingDataChoices, trainingDataWorkerUrl } from './request.ts';
import { TilePreview, useTilePreview } from './TilePreview.tsx';
import { TilingFields } from './TilingFields.tsx';
import type { TrainingDataWorker } from './training-data.worker.ts';

/** An open dataset keeps its own tiles. A survey is cut into new ones. */
export function TrainingDataDialog({ workspace }: { workspace: Workspace }) {
  const session = useDatasetSlice((state) => state.session);
  if (!session) return <TilingDialog workspace={workspace} />;
  return (
    <Dialog title={t`Export training tiles`}>
      <DatasetExportMenu session={session} />
    </Dialog>
  );
}

function TilingDialog({ workspace }: { workspace: Workspace }) {
  const [choices, setChoices] = useState<TrainingDataChoices>({
    format: 'voc',
    tiling: TILING_DEFAULTS,
    trustsAll: false,
    others: [],
  });
  const { format, tiling, trustsAll, others } = choices;
  const update = (change: Partial<TrainingDataChoices>) => setChoices((previous) => ({ ...previous, ...change }));
  const [fileError, setFileError] = useState<string>();
  /** Remounts the uncontrolled number inputs. */
  const [loadCount, setLoadCount] = useState(0);
  const { preview, error } = useTilePreview(workspace, choices);
  const unreviewed = [workspace, ...others].find(({ survey }) => survey.settings.reviewed.length === 0);

  const withChosenFiles = (accept: string, read: (files: File[]) => Promise<void>) => async () => {
    setFileError(undefined);
    const files = await promptForFiles(accept);
    if (files.length > 0) await read(files).catch((reason) => setFileError(formatError(reason)));
  };
  const addImage = withChosenFiles('', async (files) => {
    const other = await loadSurveyedImage(files);
    if ([workspace, ...others].every(({ imageId }) => imageId !== other.imageId))
      update({ others: [...others, other] });
  });
  const loadOptions = withChosenFiles('.zip,.json', async ([file]) => {
    await using worker = startWorker<TrainingDataWorker>(trainingDataWorkerUrl);
    update({ tiling: await worker.call((api) => api.readOptions(file)) });
    setLoadCount((count) => count + 1);
  });
  const submit = () => {
    if (!preview) return;
    closeDialog();
    void runAndReportErrors(() => exportTrainingData(workspace, choices, preview.byteCount));
  };
  return (
    <Dialog title={t`Export training tiles`} size={720} onSubmit={submit}>
      <Group justify="space-between">
        <SegmentedControl
          aria-label={t`Dataset format`}
          value={format}
          data={DATASET_FORMATS.map((value) => ({ value, label: FORMAT_LABELS[value] }))}
          onChange={(value) => update({ format: value as DatasetFormat })}
        />
        <Button variant="subtle" onClick={loadOptions}>{t`Use an earlier export’s options…`}</Button>
      </Group>
      {unreviewed && !trustsAll && (
        <Alert color="yellow" p="xs" role="status">
          {t`No ground of “${unreviewed.image.name}” is reviewed yet, so none of it becomes a label. Sweep it under Review, or trust it as it is.`}
        </Alert>
      )}
      <Checkbox
        label={t`Trust unreviewed ground and unchecked suggestions too`}
        checked={trustsAll}
        onChange={() => update({ trustsAll: !trustsAll })}
      />
      <TilingFields
        key={loadCount}
        tiling={tiling}
        isVoc={format === 'voc'}
        onChange={(change) => update({ tiling: { ...tiling, ...change } })}
      />
      <TilePreview preview={preview} isLoading={!preview && !error} />
      {format !== 'voc' && (
        <Text
          size="xs"
          className="quiet"
        >{t`This format has no void, so unlabelled ground is blacked out in its images.`}</Text>
      )}
      <ErrorText text={fileError ?? error} />
      <Group gap="xs">
        <Button variant="default" onClick={addImage}>{t`Add another surveyed image…`}</Button>
        {others.map((other) => (
          <Pill
            key={other.imageId}
            withRemoveButton
            onRemove={() => update({ others: others.filter((one) => one !== other) })}
          >
            {other.image.name}
          </Pill>
        ))}
        <Button
          type="submit"
          ml="auto"
          disabled={!preview || preview.train + preview.val === 0}
        >{t`Export the zip`}</Button>
      </Group>
    </Dialog>
  );
}
