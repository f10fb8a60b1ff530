import { Sun } from 'lucide-react';
import type { Command } from '../commands/command.ts';
import type { Imagery } from '../imagery/imagery.ts';
import { t } from '../language/translate.ts';
import { showInfo } from '../notices/notify.ts';
import { updateShadowSettings, useShadowSlice } from './shadow-slice.ts';

/** Resolves once the image's shadow rule is calibrated. */
export async function setShadowLifting(imagery: Imagery, isOn: boolean): Promise<void> {
  updateShadowSettings({ isOn });
  if (isOn && !(await imagery.getCalibration())) showInfo(t`This image has no clear shadows, so it stays as it is.`);
}

export const SHADOW_COMMANDS = {
  toggle: {
    id: 'shadows.toggle',
    section: 'view',
    label: t`Lift shadows`,
    keys: ['S'],
    Icon: Sun,
    run: ({ workspace }) => setShadowLifting(workspace.imagery, !useShadowSlice.getState().isOn),
  },
} satisfies Record<string, Command>;
