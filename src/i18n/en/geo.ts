type CrsPair = { from: string; to: string };

export const geo = {
  'crs.unsupported': ({ text }: { text: string }) =>
    `“${text}” is not a supported coordinate system. Give an EPSG code, such as EPSG:4542, or a PROJ string.`,
  'crs.invalidDatumShift': () =>
    'A datum shift is three or seven numbers: dx, dy, dz in metres, then rx, ry, rz in arcseconds and a scale in ppm.',
  'crs.localGrid': ({ crsName }: { crsName: string }) =>
    `A local grid is not tied to the Earth, so it cannot be converted to or from ${crsName}.`,
  'crs.datumShiftRequired': ({ from, to, local }: CrsPair & { local: string }) =>
    `${from} and ${to} are on different datums, whose shift differs from place to place. Give the datum shift from ${local} to WGS 84.`,
  'crs.twoLocalDatums': ({ from, to }: CrsPair) =>
    `${from} and ${to} are on different datums, and neither is WGS 84. Convert to EPSG:4326 with the datum shift of the first, and from there with the datum shift of the second.`,

  'name.Local grid': () => 'Local grid',
  'name.User-defined CRS': () => 'User-defined CRS',
};
