import { Text } from '@mantine/core';

/** A menu item's title above its description. */
export function MenuItemLabel({ title, text }: { title: string; text: string }) {
  return (
    <>
      <Text size="sm" fw={500}>
        {title}
      </Text>
      <Text size="xs" className="quiet">
        {text}
      </Text>
    </>
  );
}
