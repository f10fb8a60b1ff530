import { Accordion, Button, Checkbox, Stack, Text } from '@mantine/core';
import { useEffect, useState } from 'react';
import type { ShadowRule } from '../../shadow/rule.ts';
import type { Imagery } from '../imagery/imagery.ts';
import { t } from '../language/translate.ts';
import { LabelledSlider } from '../ui/LabelledSlider.tsx';
import { updateShadowSettings, useShadowSlice } from './shadow-slice.ts';

const TERMS: Record<keyof ShadowRule, { label: string; range: number }> = {
  threshold: { label: t`Threshold V`, range: 0.3 },
  chromaticity: { label: t`Chromaticity a`, range: 1 },
  brightness: { label: t`Brightness b`, range: 1 },
  vegetation: { label: t`Vegetation c`, range: 1 },
  darkCluster: { label: t`Darkest cluster λ`, range: 0.3 },
};

export function ShadowPanel({ imagery }: { imagery: Imagery }) {
  const { strength, swipe, showsMask, detectsLifted, rule } = useShadowSlice();
  const [calibrated, setCalibrated] = useState<ShadowRule>();
  useEffect(
    () =>
      void imagery.getCalibration().then(
        (calibration) => setCalibrated(calibration?.rule),
        () => {},
      ),
    [imagery],
  );
  const current = rule ?? calibrated;

  return (
    <Stack gap="sm">
      <LabelledSlider
        label={t`Strength`}
        text={`${Math.round(strength * 100)}%`}
        min={0}
        max={1}
        value={strength}
        onChange={(value) => updateShadowSettings({ strength: value })}
      />
      <Checkbox
        label={t`Swipe against the original`}
        checked={swipe !== undefined}
        onChange={() => updateShadowSettings({ swipe: swipe === undefined ? 0.5 : undefined })}
      />
      <Checkbox
        label={t`Show the shadow mask`}
        checked={showsMask}
        onChange={() => updateShadowSettings({ showsMask: !showsMask })}
      />
      {calibrated && current && (
        <Accordion variant="filled" transitionDuration={0} mx={-10} mb={-6}>
          <Accordion.Item value="advanced">
            <Accordion.Control fz="sm" px={10}>{t`Advanced`}</Accordion.Control>
            <Accordion.Panel>
              <Stack gap="xs">
                <Text size="xs" className="quiet">
                  {t`FF-SwinT’s rule, as calibrated for this image. A lower threshold finds more shadow.`}
                </Text>
                {(Object.keys(TERMS) as (keyof ShadowRule)[]).map((term) => (
                  <LabelledSlider
                    key={term}
                    label={TERMS[term].label}
                    text={current[term].toFixed(2)}
                    min={calibrated[term] - TERMS[term].range}
                    max={calibrated[term] + TERMS[term].range}
                    value={current[term]}
                    onChange={(value) => updateShadowSettings({ rule: { ...current, [term]: value } })}
                  />
                ))}
                <Button
                  size="xs"
                  variant="default"
                  mt={4}
                  disabled={!rule}
                  onClick={() => updateShadowSettings({ rule: undefined })}
                >{t`Reset`}</Button>
                <Checkbox
                  mt={4}
                  label={t`Detect on the lifted picture`}
                  description={t`The shipped models do better on the original`}
                  checked={detectsLifted}
                  onChange={() => updateShadowSettings({ detectsLifted: !detectsLifted })}
                />
              </Stack>
            </Accordion.Panel>
          </Accordion.Item>
        </Accordion>
      )}
    </Stack>
  );
}
