import { Button, Menu, Text } from '@mantine/core';
import { ChevronDown, ScanSearch } from 'lucide-react';
import { useEffect } from 'react';
import { CommandMenuItem } from '../commands/CommandButton.tsx';
import { useIsGroupBusy } from '../jobs/job-slice.ts';
import { formatDuration, t } from '../language/translate.ts';
import { measureAccuracy } from '../learn/learn.ts';
import type { MapView } from '../map/map-view.ts';
import { SHIPPED_MODEL_LABELS, useActiveModel } from '../models/active-model.ts';
import { estimateDetectionSeconds } from '../models/detection-time.ts';
import { MODEL_COMMANDS } from '../models/model-commands.ts';
import { refreshExpectedRuntime, selectModel, useModelSlice } from '../models/model-slice.ts';
import { useUserModels } from '../models/user-models.ts';
import { MenuItemLabel } from '../ui/MenuItemLabel.tsx';
import { useNextStep } from '../workspace/next-step.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { runDetection } from './detect.ts';
import { useStandbyWorker } from './standby-worker.ts';

export function DetectButton({ mapView }: { mapView: MapView }) {
  const isBusy = useIsGroupBusy('model');
  const variant = useNextStep() === 'detect' ? 'filled' : 'default';
  const { name } = useActiveModel();
  useEffect(() => void refreshExpectedRuntime(), []);
  useStandbyWorker(mapView.workspace);
  return (
    <Button.Group>
      <Button
        variant={variant}
        disabled={isBusy}
        leftSection={<ScanSearch size={16} />}
        onClick={() => runDetection(mapView)}
      >
        {t`Detect buildings`}
      </Button>
      <Button.GroupSection variant="default" px={8} title={t`Model in use: ${name}`} data-testid="model-name">
        <Text span inherit truncate maw={90} fw={400}>
          {name}
        </Text>
      </Button.GroupSection>
      <Menu position="bottom-end" width={330} shadow="md">
        <Menu.Target>
          <Button variant={variant} disabled={isBusy} px={6} aria-label={t`Choose the model`}>
            <ChevronDown size={14} />
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah="80dvh" style={{ overflowY: 'auto' }}>
          <ModelMenuItems workspace={mapView.workspace} />
        </Menu.Dropdown>
      </Menu>
    </Button.Group>
  );
}

function ModelMenuItems({ workspace }: { workspace: Workspace }) {
  const runtime = useModelSlice((state) => state.runtime);
  const choices = [...Object.entries(SHIPPED_MODEL_LABELS), ...useUserModels().map(({ id, name }) => [id, name])];
  return (
    <>
      <Menu.RadioGroup value={useActiveModel().id}>
        {choices.map(([id, name]) => {
          const seconds = estimateDetectionSeconds(workspace, id, runtime);
          const text =
            seconds === undefined ? t`Its time shows after one run` : t`About ${formatDuration(seconds)} here`;
          return (
            <Menu.RadioItem key={id} value={id} onClick={() => selectModel(id)} closeMenuOnClick>
              <MenuItemLabel title={name} text={text} />
            </Menu.RadioItem>
          );
        })}
      </Menu.RadioGroup>
      <Menu.Divider />
      <Menu.Item onClick={() => measureAccuracy(workspace)}>{t`Measure it on the reviewed ground`}</Menu.Item>
      <CommandMenuItem command={MODEL_COMMANDS.exportOnnx} />
      <CommandMenuItem command={MODEL_COMMANDS.import} />
      <CommandMenuItem command={MODEL_COMMANDS.manage} />
      <CommandMenuItem command={MODEL_COMMANDS.diagnostics} />
    </>
  );
}
