import {
  Checkbox,
  Divider,
  type MantineColorScheme,
  NativeSelect,
  SimpleGrid,
  useMantineColorScheme,
} from '@mantine/core';
import { language, switchLanguage, t } from '../language/translate.ts';
import { setTutorialDismissed, useTutorialSlice } from '../tutorial/tutorial-slice.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { PyramidCacheSettings } from './PyramidCacheSettings.tsx';

export function SettingsDialog() {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const { isDismissed } = useTutorialSlice();
  return (
    <Dialog title={t`Settings`} size="lg">
      <SimpleGrid cols={2}>
        <NativeSelect
          label={t`Language`}
          description={t`Changing it reloads the app`}
          value={language}
          onChange={switchLanguage}
          data={[
            { value: 'en', label: 'English' },
            { value: 'zh-CN', label: '简体中文' },
          ]}
        />
        <NativeSelect
          label={t`Theme`}
          description={t`Light or dark`}
          value={colorScheme}
          onChange={({ currentTarget }) => setColorScheme(currentTarget.value as MantineColorScheme)}
          data={[
            { value: 'auto', label: t`As the system` },
            { value: 'light', label: t`Light` },
            { value: 'dark', label: t`Dark` },
          ]}
        />
      </SimpleGrid>
      <Checkbox
        label={t`Guide me through a first task on the sample`}
        checked={!isDismissed}
        onChange={() => setTutorialDismissed(!isDismissed)}
      />
      <Divider />
      <PyramidCacheSettings />
    </Dialog>
  );
}
