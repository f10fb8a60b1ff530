import { Anchor, Button, Group, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { Download, FolderOpen, ImageUp, Lock, PenTool, ScanSearch, Sun } from 'lucide-react';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { language, switchLanguage, t } from '../language/translate.ts';
import { pickDirectory, pickFiles } from './FilePicker.tsx';
import { openSample } from './open-image.ts';
import { RecentSurveys, useRecentSurveys } from './RecentSurveys.tsx';

const STEPS = [
  { Icon: Sun, title: t`Lift shadows`, text: t`See the walls and yards that shade hides.` },
  { Icon: ScanSearch, title: t`Detect`, text: t`A trained model outlines the roofs.` },
  { Icon: PenTool, title: t`Correct`, text: t`Check, reshape and describe each one.` },
  { Icon: Download, title: t`Export`, text: t`GIS files, tables and training tiles.` },
];

export function StartScreen() {
  const recent = useRecentSurveys();
  return (
    <main className="start">
      <Stack gap={28} w="min(760px, 100%)">
        <Stack gap={6} align="center">
          <Group gap="sm">
            <img src="icon.svg" alt="" width={40} height={40} />
            <Title order={1}>Rooftrace</Title>
          </Group>
          <Text size="lg" className="quiet" ta="center">{t`Outline every building in a drone orthophoto.`}</Text>
        </Stack>
        <Stack className="drop-zone" align="center" gap="md">
          <ImageUp size={40} strokeWidth={1.4} className="quiet" />
          <Text size="xl" fw={600}>{t`Drop an orthophoto here`}</Text>
          <Text size="sm" className="quiet" ta="center" mt={-10} maw={560}>
            {t`A GeoTIFF of any size, or a TIFF, JPEG or PNG with its sidecar files. You can also open`}{' '}
            <Anchor
              component="button"
              inherit
              underline="always"
              onClick={pickDirectory}
            >{t`a folder of parts`}</Anchor>{' '}
            {t`or`}{' '}
            <Anchor
              component="button"
              inherit
              underline="always"
              onClick={() => openDialog('url')}
            >{t`a web address`}</Anchor>
          </Text>
          <Group justify="center">
            <Button size="md" leftSection={<FolderOpen size={18} />} onClick={pickFiles}>{t`Choose files`}</Button>
            <Button size="md" variant="default" onClick={openSample}>{t`Try a sample`}</Button>
          </Group>
          <Group gap={6} className="quiet" wrap="nowrap">
            <Lock size={14} />
            <Text size="sm">{t`Nothing is uploaded. Your image and your work stay on this computer.`}</Text>
          </Group>
        </Stack>
        {recent.surveys.length > 0 ? <RecentSurveys {...recent} /> : <Steps />}
        <Group justify="center" gap="xl">
          <Anchor
            component="button"
            size="xs"
            className="quiet"
            onClick={() => openDialog('settings')}
          >{t`Settings`}</Anchor>
          <Anchor component="button" size="xs" className="quiet" onClick={switchLanguage}>
            {language === 'en' ? '简体中文' : 'English'}
          </Anchor>
        </Group>
      </Stack>
    </main>
  );
}

function Steps() {
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="lg">
      {STEPS.map(({ Icon, title, text }) => (
        <Stack key={title} gap={4}>
          <Group gap="xs">
            <ThemeIcon variant="light">
              <Icon size={16} />
            </ThemeIcon>
            <Text fw={600}>{title}</Text>
          </Group>
          <Text size="sm" className="quiet">
            {text}
          </Text>
        </Stack>
      ))}
    </SimpleGrid>
  );
}
