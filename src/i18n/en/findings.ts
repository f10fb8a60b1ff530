export const findings = {
  'findings.invalidPermit': ({ parcel, field, text }: { parcel: string; field: string; text: string }) =>
    `Parcel ${parcel} has “${text}” as its ${field}, which is not a number of square metres. Correct it, or choose another field.`,

  'finding.noParcel': () => 'Suspected: on no parcel',
  'finding.acrossBoundary': () => 'Suspected: across a parcel boundary',
  'finding.overPermit': () => 'Suspected: over the permitted area',
  'finding.new': () => 'Suspected: new',
  'finding.demolished': () => 'Suspected: demolished',
  'finding.extended': () => 'Suspected: extended',
  'finding.reduced': () => 'Suspected: reduced',
  'finding.rebuilt': () => 'Suspected: rebuilt',
};
