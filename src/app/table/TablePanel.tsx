import './table.css';
import { ChecksPanel } from '../checks/ChecksPanel.tsx';
import { CommandIconButton } from '../commands/CommandButton.tsx';
import { SURVEY_COMMANDS } from '../edit/survey-commands.ts';
import { FindingsControls, FindingsTable } from '../findings/FindingsTable.tsx';
import { useFindingsSlice } from '../findings/findings-slice.ts';
import { t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { RegisterPanel } from '../register/RegisterPanel.tsx';
import { ShapeTable } from './ShapeTable.tsx';
import { TableFilters } from './TableFilters.tsx';
import { TableHeader } from './TableHeader.tsx';
import { useTableSlice } from './table-slice.ts';

export function TablePanel({ mapView }: { mapView: MapView }) {
  const table = useTableSlice((state) => state.table);
  const findings = useFindingsSlice((state) => state.findings);
  if (!table) return null;
  return (
    <aside className="table-panel" aria-label={t`Table`}>
      {table === 'checks' && <ChecksPanel mapView={mapView} />}
      {table === 'register' && <RegisterPanel mapView={mapView} />}
      {table === 'findings' && findings && (
        <>
          <TableHeader>
            <FindingsControls workspace={mapView.workspace} findings={findings} />
          </TableHeader>
          <FindingsTable mapView={mapView} findings={findings} />
        </>
      )}
      {(table === 'buildings' || table === 'homesteads') && (
        <>
          <TableHeader>
            <TableFilters layer={table} />
            <CommandIconButton command={SURVEY_COMMANDS.renumber} />
            <CommandIconButton command={SURVEY_COMMANDS.proposeHomesteads} />
          </TableHeader>
          <ShapeTable key={table} mapView={mapView} layer={table} />
        </>
      )}
    </aside>
  );
}
