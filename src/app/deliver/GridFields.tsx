import { TextInput } from '@mantine/core';
import { useState } from 'react';
import { setExportCrs, useExportSlice } from '../export/export-slice.ts';
import { applyDatumShift, formatDatumShift, ShiftInput } from '../export/ShiftInput.tsx';
import { t } from '../language/translate.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** The texts of the grid and the datum shift. `apply` parses and stores them, and throws if one is invalid. */
export function useGridTexts(workspace: Workspace) {
  const getStoredText = () => {
    const crs = useExportSlice.getState().crsByImageId[workspace.imageId];
    return crs ? (crs.name.startsWith('EPSG:') ? crs.name : crs.definition) : '';
  };
  const [crsText, setCrsText] = useState(getStoredText);
  const [shiftText, setShiftText] = useState(() => formatDatumShift(workspace));
  const apply = async () => {
    if (crsText !== getStoredText()) {
      const { parseCrs } = await import('../../geo/crs-text.ts');
      setExportCrs(workspace.imageId, crsText.trim() === '' ? undefined : parseCrs(crsText));
    }
    await applyDatumShift(workspace, shiftText);
  };
  return { crsText, setCrsText, shiftText, setShiftText, apply };
}

interface GridFieldsProps {
  readonly workspace: Workspace;
  readonly texts: ReturnType<typeof useGridTexts>;
  readonly showsShift: boolean;
  onBlur(): void;
}

export function GridFields({ workspace, texts, showsShift, onBlur }: GridFieldsProps) {
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: It only observes the blur events of its inputs.
    <div onBlur={onBlur}>
      <TextInput
        size="xs"
        label={t`Grid`}
        description={t`An EPSG code, WKT or a PROJ string. By default it is the image’s, with true metres for drawings and degrees for GeoJSON and KML`}
        placeholder={workspace.image.placement.crs.name}
        value={texts.crsText}
        onChange={({ currentTarget }) => texts.setCrsText(currentTarget.value)}
      />
      {showsShift && <ShiftInput value={texts.shiftText} onChange={texts.setShiftText} />}
    </div>
  );
}
