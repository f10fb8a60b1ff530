import { ActionIcon, Group, Loader, Popover, Switch, Tooltip } from '@mantine/core';
import { SlidersHorizontal } from 'lucide-react';
import { useState } from 'react';
import type { Imagery } from '../imagery/imagery.ts';
import { t } from '../language/translate.ts';
import { runAndReportErrors } from '../notices/notify.ts';
import { ShadowPanel } from './ShadowPanel.tsx';
import { setShadowLifting } from './shadow-commands.ts';
import { useShadowSlice } from './shadow-slice.ts';

export function ShadowSwitch({ imagery }: { imagery: Imagery }) {
  const isOn = useShadowSlice((state) => state.isOn);
  const [isCalibrating, setCalibrating] = useState(false);
  const turn = (on: boolean) => {
    setCalibrating(on);
    void runAndReportErrors(() => setShadowLifting(imagery, on)).finally(() => setCalibrating(false));
  };
  return (
    <Group gap={4} wrap="nowrap">
      <Tooltip label={t`Brighten shade to see what is in it (S)`} refProp="rootRef">
        <Switch label={t`Lift shadows`} checked={isOn} onChange={() => turn(!isOn)} />
      </Tooltip>
      <Popover position="bottom" width={300} shadow="md" onOpen={() => turn(true)} trapFocus returnFocus>
        <Popover.Target>
          <ActionIcon
            variant="subtle"
            color="gray"
            size="lg"
            aria-label={t`Shadow settings`}
            title={t`Shadow settings`}
          >
            {isCalibrating ? (
              <Loader size={16} role="progressbar" aria-label={t`Measuring shadows`} />
            ) : (
              <SlidersHorizontal size={18} />
            )}
          </ActionIcon>
        </Popover.Target>
        <Popover.Dropdown>
          <ShadowPanel imagery={imagery} />
        </Popover.Dropdown>
      </Popover>
    </Group>
  );
}
