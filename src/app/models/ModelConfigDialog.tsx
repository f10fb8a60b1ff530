import { Button, Group, LoadingOverlay, MultiSelect, NativeSelect, NumberInput, Stack, Text } from '@mantine/core';
import { useEffect, useMemo, useRef, useState } from 'react';
import { startWorker } from '#platform/workers';
import type { ModelPreviewWorker } from '../../detection/model-preview.worker.ts';
import previewWorkerUrl from '../../detection/model-preview.worker.ts?worker&url';
import { type ModelConfig, type ModelInspection, NORMALISATIONS } from '../../network/external/config.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { t } from '../language/translate.ts';
import { useViewportSlice } from '../map/viewport-slice.ts';
import { formatError, runAndReportErrors } from '../notices/notify.ts';
import { Dialog, ErrorText } from '../ui/Dialog.tsx';
import { useWorkspaceSlice } from '../workspace/workspace-slice.ts';

const NORMALISATION_LABELS = {
  imagenet: t`ImageNet’s mean and deviation`,
  '0-1': t`From 0 to 1`,
  '0-255': t`From 0 to 255`,
  '-1-1': t`From −1 to 1`,
};
/** The number of classes to offer for a model that outputs class indices. */
const DEFAULT_CLASS_COUNT = 32;
const DEBOUNCE_MILLISECONDS = 300;

interface ModelConfigDialogProps {
  readonly files: readonly File[];
  readonly inspection: ModelInspection;
  onDone(config: ModelConfig): Promise<void>;
}

export function ModelConfigDialog({
  files,
  inspection: { name, knownConfig, classCount = DEFAULT_CLASS_COUNT },
  onDone,
}: ModelConfigDialogProps) {
  const [centimetres, setCentimetres] = useState<number | string>(
    knownConfig.metresPerPixel ? knownConfig.metresPerPixel * 100 : 20,
  );
  const [normalisation, setNormalisation] = useState<keyof typeof NORMALISATIONS>('imagenet');
  const [output, setOutput] = useState(knownConfig.output);
  const [roofClasses, setRoofClasses] = useState(
    knownConfig.classes?.flatMap((className, i) => (className ? String(i) : [])) ?? ['1'],
  );
  const config = useMemo(() => {
    if (!(Number(centimetres) >= 1 && Number(centimetres) <= 1000) || roofClasses.length === 0) return undefined;
    const classes = Array.from({ length: classCount }, (_, i) =>
      roofClasses.includes(String(i)) ? knownConfig.classes?.[i] || 'building' : '',
    );
    return {
      ...NORMALISATIONS[normalisation],
      ...knownConfig,
      metresPerPixel: Number(centimetres) / 100,
      output,
      classes,
    } as ModelConfig;
  }, [knownConfig, classCount, centimetres, normalisation, output, roofClasses]);
  const submit = () => {
    if (!config) return;
    closeDialog();
    void runAndReportErrors(() => onDone(config));
  };
  return (
    <Dialog title={t`How was “${name}” trained?`} size={720} onSubmit={submit}>
      <Group align="start" wrap="nowrap">
        <Stack gap="xs" flex={1}>
          <NumberInput
            label={t`Pixel size, cm`}
            min={1}
            max={1000}
            value={centimetres}
            onChange={setCentimetres}
            required
            data-autofocus
          />
          {!knownConfig.mean && (
            <NativeSelect
              label={t`Its input`}
              data={Object.entries(NORMALISATION_LABELS).map(([value, label]) => ({ value, label }))}
              value={normalisation}
              onChange={({ currentTarget }) => setNormalisation(currentTarget.value as typeof normalisation)}
            />
          )}
          <NativeSelect
            label={t`Its output`}
            data={[
              { value: 'logits', label: t`Logits` },
              { value: 'probabilities', label: t`Probabilities` },
            ]}
            value={output}
            onChange={({ currentTarget }) => setOutput(currentTarget.value as typeof output)}
          />
          {classCount > 1 && (
            <MultiSelect
              label={t`Classes that are buildings`}
              data={Array.from({ length: classCount }, (_, i) => String(i))}
              value={roofClasses}
              onChange={setRoofClasses}
            />
          )}
        </Stack>
        <ModelPreview files={files} config={config} />
      </Group>
      <Button type="submit" ml="auto" disabled={!config}>{t`Use this model`}</Button>
    </Dialog>
  );
}

/** The model's prediction at the centre of the map. */
function ModelPreview({ files, config }: { files: readonly File[]; config?: ModelConfig }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [result, setResult] = useState<{ config?: ModelConfig; errorText?: string }>({});
  useEffect(() => {
    const { workspace } = useWorkspaceSlice.getState();
    const { centre } = useViewportSlice.getState();
    if (!config || !workspace || !centre) return undefined;
    const worker = startWorker<ModelPreviewWorker>(previewWorkerUrl);
    const renderPreview = async () => {
      const { data, width, height } = await worker.call((api) =>
        api.preview(workspace.ref, { files, form: config }, centre),
      );
      Object.assign(canvas.current ?? {}, { width, height });
      canvas.current?.getContext('2d')?.putImageData(new ImageData(data, width, height), 0, 0);
      setResult({ config });
    };
    const timer = setTimeout(
      () =>
        renderPreview().catch(
          (error) => error.name === 'AbortError' || setResult({ config, errorText: formatError(error) }),
        ),
      DEBOUNCE_MILLISECONDS,
    );
    return () => {
      clearTimeout(timer);
      worker.stop();
    };
  }, [files, config]);
  return (
    <Stack gap={4} w={340} pos="relative">
      <LoadingOverlay visible={config !== undefined && result.config !== config} />
      <canvas ref={canvas} role="img" aria-label={t`Preview`} style={{ width: 340, height: 340 }} />
      <Text size="xs" className="quiet">{t`The middle of the map. With the right answers, roofs turn yellow.`}</Text>
      <ErrorText text={result.errorText} />
    </Stack>
  );
}
