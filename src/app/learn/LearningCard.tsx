import { Button, CloseButton, Group, Paper, Stack, Table, Text } from '@mantine/core';
import { runDetection } from '../detect/detect.ts';
import { useIsGroupBusy } from '../jobs/job-slice.ts';
import { formatCount, t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { downloadModel } from '../models/ModelsDialog.tsx';
import { selectModel, useModelSlice } from '../models/model-slice.ts';
import { useUserModels } from '../models/user-models.ts';
import { LossCurve } from './LossCurve.tsx';
import {
  type CardScores,
  closeLearningResult,
  type LearningResult,
  useLearningResult,
  useTrainingLosses,
} from './learning-slice.ts';

const MEASURES: Record<string, (scores: CardScores) => number> = {
  [t`Building IoU`]: ({ pixels }) => pixels.iou,
  [t`No correction needed`]: ({ corrections }) => corrections.noCorrection,
  [t`Whole buildings, F1`]: ({ buildings }) => buildings.f1,
  [t`Boundary F1`]: ({ buildings }) => buildings.boundaryF1,
  [t`Median outline error, m`]: ({ buildings }) => buildings.outlineErrorMetres,
};

const formatScore = (score: number) => (Number.isFinite(score) ? score.toFixed(3) : '–');

/** Shows the loss curve during training, and then the scores. */
export function LearningCard({ mapView }: { mapView: MapView }) {
  const losses = useTrainingLosses((state) => state.losses);
  const storedResult = useLearningResult((state) => state.result);
  const isTraining = losses.length > 0;
  const result = !isTraining && storedResult?.imageId === mapView.workspace.imageId ? storedResult : undefined;
  if (!isTraining && !result) return null;
  return (
    <Paper component="section" aria-label={t`Learning`} className="floating learning" p="sm" w={330} shadow="md">
      <Stack gap="xs">
        <Group justify="space-between" wrap="nowrap">
          <Text fw={600} size="sm" truncate>
            {result && !result.after ? t`Accuracy of “${result.baseName}”` : t`Learning from your corrections`}
          </Text>
          {result && <CloseButton size="sm" aria-label={t`Close`} onClick={closeLearningResult} />}
        </Group>
        {result ? <ScoreTable {...result} /> : <LossCurve losses={losses} />}
        {result?.after && <TunedModelActions result={result} mapView={mapView} />}
      </Stack>
    </Paper>
  );
}

function ScoreTable({ before, after }: LearningResult) {
  const buildingCount = formatCount(before.buildings.labelled, 'buildings');
  return (
    <>
      <Table verticalSpacing={1} fz="sm" className="figures">
        <Table.Tbody>
          {Object.entries(MEASURES).map(([name, getScore]) => (
            <Table.Tr key={name}>
              <Table.Th scope="row" fw={400} pl={0}>
                {name}
              </Table.Th>
              <Table.Td ta="right" pr={0}>
                {(after ? [before, after] : [before]).map(getScore).map(formatScore).join(' → ')}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Text size="xs" className="quiet">
        {after
          ? t`On reviewed ground that was held back, with ${buildingCount}.`
          : t`On your reviewed ground, with ${buildingCount}. Outlines that you accepted from this model, or taught it, flatter it.`}
      </Text>
    </>
  );
}

function TunedModelActions({ result, mapView }: { result: LearningResult; mapView: MapView }) {
  const { baseName, tunedModelId, previousModelId } = result;
  const tunedModel = useUserModels((models) => models.find(({ id }) => id === tunedModelId));
  const isSelected = useModelSlice((state) => state.modelId === tunedModelId);
  const isBusy = useIsGroupBusy('model');
  if (!tunedModelId)
    return (
      <Text size="sm">{t`It is not clearly better, so “${baseName}” stays. Review more ground, and try again.`}</Text>
    );
  if (!tunedModel) return null;
  const detectWithModel = (modelId?: string) => {
    selectModel(modelId);
    void runDetection(mapView);
  };
  return (
    <>
      <Text size="sm">{t`It is better, and is kept as “${tunedModel.name}”.`}</Text>
      <Group gap={6}>
        <Button size="xs" disabled={isBusy} onClick={() => detectWithModel(tunedModelId)}>
          {t`Detect the rest again`}
        </Button>
        <Button
          size="xs"
          variant="default"
          disabled={isBusy || !isSelected}
          onClick={() => detectWithModel(previousModelId)}
        >
          {t`Go back`}
        </Button>
        <Button size="xs" variant="default" onClick={() => downloadModel(tunedModel)}>
          {t`Save as a file`}
        </Button>
      </Group>
    </>
  );
}
