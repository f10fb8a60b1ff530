import { Center, Loader, SimpleGrid, Text } from '@mantine/core';
import { useEffect, useState } from 'react';
import { startWorker } from '#platform/workers';
import { formatCount, formatNumber, t, translateName } from '../language/translate.ts';
import { formatError } from '../notices/notify.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { createRequest, type TrainingDataChoices, trainingDataWorkerUrl } from './request.ts';
import type { TrainingDataWorker } from './training-data.worker.ts';

type Preview = Awaited<ReturnType<TrainingDataWorker['preview']>>;

const DEBOUNCE_MS = 200;
const MIN_HEIGHT_PIXELS = 192;

export function useTilePreview(
  workspace: Workspace,
  choices: TrainingDataChoices,
): { preview?: Preview; error?: string } {
  const [result, setResult] = useState<{ choices: TrainingDataChoices; preview?: Preview; error?: string }>();
  useEffect(() => {
    const worker = startWorker<TrainingDataWorker>(trainingDataWorkerUrl);
    const timer = setTimeout(() => {
      worker
        .call(async (api) => api.preview(await createRequest(workspace, choices)))
        .then(
          (preview) => setResult({ choices, preview }),
          (error) => error.name === 'AbortError' || setResult({ choices, error: formatError(error) }),
        );
    }, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      worker.stop();
    };
  }, [workspace, choices]);
  return result?.choices === choices ? result : {};
}

export function TilePreview({ preview, isLoading }: { preview?: Preview; isLoading: boolean }) {
  if (!preview)
    return (
      <Center h={MIN_HEIGHT_PIXELS}>
        {isLoading && <Loader size="sm" aria-label={t`Cutting sample tiles`} role="progressbar" />}
      </Center>
    );
  const { train, val, byteCount, samples, classNames } = preview;
  return (
    <div style={{ minHeight: MIN_HEIGHT_PIXELS }}>
      <SimpleGrid cols={4} spacing="xs">
        {samples.map(({ id, jpeg, mask }) => (
          <div key={id} className="tile-sample">
            <BytesImage bytes={jpeg} alt={t`A sample tile`} />
            <BytesImage bytes={mask} alt="" />
          </div>
        ))}
      </SimpleGrid>
      <Text size="sm" mt={6} data-testid="voc-counts">
        {t`${formatNumber(train)} training and ${formatCount(val, 'validationTiles')}, about ${formatNumber(Math.ceil(byteCount / 1e6))} MB. Classes: ${classNames.map(translateName).join(', ')}.`}
      </Text>
    </div>
  );
}

function BytesImage({ bytes, alt }: { bytes: Uint8Array; alt: string }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const created = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    setUrl(created);
    return () => URL.revokeObjectURL(created);
  }, [bytes]);
  return <img src={url} alt={alt} />;
}
