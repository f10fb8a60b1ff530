import { CloseButton, Stack, Text, Title, UnstyledButton } from '@mantine/core';
import { useEffect, useState } from 'react';
import { RooftraceError } from '../../i18n/error.ts';
import { formatCount, language, t } from '../language/translate.ts';
import { runAndReportErrors, showInfo } from '../notices/notify.ts';
import { deleteSurvey, listSurveys, lockSurvey } from '../workspace/survey-storage.ts';
import { pickFiles } from './FilePicker.tsx';
import { readHandleSelection } from './file-selection.ts';
import { isSample, openSample, openUrl } from './open-image.ts';
import { openSelection } from './open-selection.ts';
import { deleteSurveyThumbnail, readSurveyThumbnail } from './survey-thumbnail.ts';

type RecentSurvey = Awaited<ReturnType<typeof listSurveys>>[number];

async function reopenSurvey({ imageName, source: { handles, address } = {} }: RecentSurvey): Promise<unknown> {
  if (address) return openUrl(address);
  if (isSample(imageName)) return openSample();
  // The file may have been moved, or the user may refuse.
  const find = async (known: readonly FileSystemHandle[]) => {
    for (const handle of known) await handle.requestPermission();
    return readHandleSelection(known);
  };
  const picked = handles && (await find(handles).catch(() => undefined));
  if (picked) return openSelection(picked);
  showInfo(t`Choose “${imageName}” again, and its survey comes back.`);
  return pickFiles();
}

async function removeSurvey({ imageId, imageName, count }: RecentSurvey): Promise<void> {
  if (
    !confirm(
      t`Delete the survey of “${imageName}”, with its ${formatCount(count, 'buildings')}? This cannot be undone.`,
    )
  )
    return;
  const lock = new AbortController();
  try {
    if (!(await lockSurvey(imageId, lock.signal, false))) throw new RooftraceError('app.surveyInUse');
    await deleteSurvey(imageId);
    deleteSurveyThumbnail(imageId);
  } finally {
    lock.abort();
  }
}

export function useRecentSurveys() {
  const [surveys, setSurveys] = useState<RecentSurvey[]>([]);
  useEffect(() => void listSurveys().then(setSurveys, () => {}), []);
  return { surveys, refresh: async () => setSurveys(await listSurveys()) };
}

export function RecentSurveys({ surveys, refresh }: ReturnType<typeof useRecentSurveys>) {
  return (
    <Stack component="section" aria-label={t`Recent surveys`} gap={4}>
      <Title order={2} size="h5">{t`Recent surveys`}</Title>
      <div className="recent-list">
        {surveys.map((survey) => (
          <div key={survey.imageId} className="recent">
            <UnstyledButton onClick={() => runAndReportErrors(() => reopenSurvey(survey))}>
              <img className="recent-thumbnail" src={readSurveyThumbnail(survey.imageId) ?? 'icon.svg'} alt="" />
              <Text size="sm" fw={600} px="xs" title={survey.imageName} truncate>
                {survey.imageName}
              </Text>
              <Text size="xs" px="xs" className="quiet">
                {formatCount(survey.count, 'buildings')}
              </Text>
              <Text size="xs" px="xs" className="quiet" truncate>
                {new Date(survey.savedAt).toLocaleString(language === 'en' ? undefined : language, {
                  dateStyle: 'medium',
                  timeStyle: 'short',
                })}
              </Text>
            </UnstyledButton>
            <CloseButton
              size="sm"
              className="recent-delete"
              aria-label={t`Delete the survey of ${survey.imageName}`}
              onClick={() => runAndReportErrors(() => removeSurvey(survey).then(refresh))}
            />
          </div>
        ))}
      </div>
    </Stack>
  );
}
