import { Combobox, Group, Modal, Text, TextInput, useCombobox } from '@mantine/core';
import { ChevronRight, MapPin, Search } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import type { Shape } from '../../survey/shape.ts';
import { closeDialog } from '../dialogs/dialog-slice.ts';
import { selectShapes } from '../edit/selection.ts';
import { t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { formatShapeTitle } from '../ui/shape-title.ts';
import { type Command, getKeysLabel, isCommandEnabled, runCommand } from './command.ts';
import { COMMANDS } from './registry.ts';
import { searchCommands, searchShapes } from './search.ts';
import { SECTION_LABELS } from './section-labels.ts';

const createCommandResult = (mapView: MapView, command: Command) => ({
  id: command.id,
  Icon: command.Icon ?? ChevronRight,
  label: command.label,
  detail: SECTION_LABELS[command.section],
  keys: getKeysLabel(command),
  run: () => runCommand(command, mapView),
});

const createShapeResult = (mapView: MapView, shape: Shape) => ({
  id: `${shape.layer}/${shape.id}`,
  Icon: MapPin,
  label: formatShapeTitle(shape),
  detail: Object.values(shape.attributes).join(' · '),
  keys: undefined,
  run() {
    selectShapes([shape]);
    mapView.flyTo([mapView.workspace.survey.toGround(shape.polygon)]);
  },
});

/** Finds any enabled command, and buildings by their number or field values. */
export function SearchDialog({ mapView }: { mapView: MapView }) {
  const [query, setQuery] = useState('');
  const results = useMemo(() => {
    const commands = searchCommands(COMMANDS, query).filter((command) => isCommandEnabled(command, mapView));
    return [
      ...commands.map((command) => createCommandResult(mapView, command)),
      ...searchShapes(mapView.workspace.survey, query).map((shape) => createShapeResult(mapView, shape)),
    ];
  }, [mapView, query]);
  const combobox = useCombobox({ opened: true });
  const { selectFirstOption } = combobox;
  useEffect(() => void (results.length > 0 && selectFirstOption()), [results, selectFirstOption]);
  const submit = (resultId: string) => {
    closeDialog();
    results.find(({ id }) => id === resultId)?.run();
  };
  return (
    <Modal.Root opened onClose={closeDialog} size="lg" yOffset="12dvh">
      <Modal.Overlay backgroundOpacity={0.3} />
      <Modal.Content aria-label={t`Search`} p="xs">
        <Combobox store={combobox} onOptionSubmit={submit}>
          <Combobox.EventsTarget withExpandedAttribute>
            <TextInput
              size="md"
              aria-label={t`Search`}
              placeholder={t`A command, a building’s number or an owner`}
              leftSection={<Search size={18} />}
              value={query}
              onChange={({ currentTarget }) => setQuery(currentTarget.value)}
              onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !nativeEvent.isComposing && closeDialog()}
              autoFocus
              data-autofocus
            />
          </Combobox.EventsTarget>
          <Combobox.Options className="search-results" aria-label={t`Search`} tabIndex={0}>
            {results.map(({ id, Icon, label, detail, keys }) => (
              <Combobox.Option key={id} value={id}>
                <Group gap="sm" wrap="nowrap">
                  <Icon size={16} />
                  <span className="figures">{label}</span>
                  <Text span size="xs" flex={1} truncate>
                    {detail}
                  </Text>
                  <kbd className="key-hint">{keys}</kbd>
                </Group>
              </Combobox.Option>
            ))}
          </Combobox.Options>
          {results.length === 0 && <Combobox.Empty>{t`Nothing matches.`}</Combobox.Empty>}
        </Combobox>
      </Modal.Content>
    </Modal.Root>
  );
}
