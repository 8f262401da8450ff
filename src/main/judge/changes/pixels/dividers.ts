import { type Finding, isDivider, placeOf } from './finding.ts';

/**
 * Dividers all look alike, so when rows shift or go, some seem to be removed or added. That is
 * the rows' doing, and would only bury the change that matters.
 */
export function withoutStrayDividers(findings: Finding[]): Finding[] {
  const others = findings.filter((one) => !isDivider(one));
  if (others.length === 0) return findings;
  const rowsSlid = others.some(({ offset }) => offset && offset.dy !== 0);
  const isStray = (line: Finding) =>
    (rowsSlid && others.some(({ kind }) => kind === line.kind)) ||
    findings.some(
      (twin) => comesOrGoes(twin) && twin.kind !== line.kind && placeOf(twin).w === placeOf(line).w,
    );
  return findings.filter((one) => !(comesOrGoes(one) && isStray(one)));
}

const comesOrGoes = (one: Finding) => isDivider(one) && ['removed', 'added'].includes(one.kind);
