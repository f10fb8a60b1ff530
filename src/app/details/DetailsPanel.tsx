import { ActionIcon, Alert, Group, Loader, Popover, Stack, Table, Text } from '@mantine/core';
import { CircleAlert, CircleCheck, CircleX, Info } from 'lucide-react';
import { useEffect, useState } from 'react';
import { getDeterminant } from '../../geo/affine.ts';
import { getPixelToGround } from '../../geo/georeference.ts';
import { createQualityReport, type QualityReport } from '../../quality/report.ts';
import { getMetresPerPixel } from '../../raster/image-info.ts';
import type { Imagery } from '../imagery/imagery.ts';
import { t, translateMessage, translateName } from '../language/translate.ts';
import { formatError } from '../notices/notify.ts';

const GRADE_STYLES = {
  good: { colour: 'teal', Icon: CircleCheck },
  fair: { colour: 'orange', Icon: CircleAlert },
  poor: { colour: 'red', Icon: CircleX },
};

const LABEL = t`Image details and quality`;

export function DetailsPanel({ imagery }: { imagery: Imagery }) {
  return (
    <Popover position="bottom-start" width={430} shadow="md">
      <Popover.Target>
        <ActionIcon variant="subtle" color="gray" size="lg" aria-label={LABEL} title={LABEL}>
          <Info size={19} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          <ImageProperties imagery={imagery} />
          <QualityCheck imagery={imagery} />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

const formatRounded = (value: number, digits = 0) => value.toLocaleString('en', { maximumFractionDigits: digits });

function ImageProperties({ imagery }: { imagery: Imagery }) {
  const { image, partCount } = imagery;
  const { width, height, placement } = image;
  const [validFraction, setValidFraction] = useState<number>();
  useEffect(() => void imagery.getValidFraction().then(setValidFraction, () => {}), [imagery]);

  const [pixelWidth, pixelHeight] = getMetresPerPixel(image);
  const hectares = (Math.abs(getDeterminant(getPixelToGround(placement))) * width * height) / 1e4;
  const covered =
    validFraction !== undefined && validFraction < 0.995
      ? t`, of which about ${formatRounded(hectares * validFraction, 2)} ha has imagery`
      : '';
  const properties = {
    [t`Size`]: t`${formatRounded(width)} × ${formatRounded(height)} pixels${partCount > 1 ? t`, from ${partCount} parts` : ''}`,
    [t`Ground resolution`]: `${[...new Set([pixelWidth, pixelHeight].map((metres) => formatRounded(metres * 100, 1)))].join(' × ')} cm`,
    [t`Coordinate system`]: translateName(placement.crs.name),
    [t`Extent`]: `${formatRounded(width * pixelWidth)} × ${formatRounded(height * pixelHeight)} m`,
    [t`Area`]: `${formatRounded(hectares, 2)} ha${covered}`,
  };
  return (
    <Table withRowBorders={false} verticalSpacing={2} horizontalSpacing={0}>
      <Table.Tbody>
        {Object.entries(properties).map(([name, value]) => (
          <Table.Tr key={name}>
            <Table.Th scope="row" w={140} fw={400} className="quiet">
              {name}
            </Table.Th>
            <Table.Td className="wrapping">{value}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function QualityCheck({ imagery }: { imagery: Imagery }) {
  const [report, setReport] = useState<QualityReport | string>();
  useEffect(() => {
    imagery.getQuality().then(
      (quality) =>
        setReport(
          quality
            ? createQualityReport(quality, Math.max(...getMetresPerPixel(imagery.image)), translateMessage)
            : t`There is too little imagery to judge its quality.`,
        ),
      (error) => setReport(formatError(error)),
    );
  }, [imagery]);

  if (typeof report !== 'object') {
    return (
      <Group gap="xs" wrap="nowrap">
        {!report && <Loader size="xs" />}
        <Text size="sm">{report ?? t`Checking quality…`}</Text>
      </Group>
    );
  }
  return (
    <Stack gap={6}>
      <Alert role="status" color={GRADE_STYLES[report.grade].colour} p="xs" mb={4}>
        <b>{report.verdict}</b>
      </Alert>
      {report.findings.map(({ name, grade, text }) => {
        const { Icon, colour } = GRADE_STYLES[grade];
        return (
          <Group key={name} gap="xs" wrap="nowrap" align="start">
            <Icon
              size={18}
              color={`var(--mantine-color-${colour}-7)`}
              aria-label={translateMessage({ code: `quality.grade.${grade}` })}
              role="img"
            />
            <Text size="sm" w={76} fw={500}>
              {name}
            </Text>
            <Text size="sm" flex={1}>
              {text}
            </Text>
          </Group>
        );
      })}
    </Stack>
  );
}
