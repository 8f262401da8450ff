/** By release number: 0.9.0 is older than 0.10.0. A build's time, after a `+`, settles a tie. */
export function isOlder(a: string, b: string): boolean {
  const [ours, theirs] = [a, b].map((text) => text.split(/[.+]/, 4).map((part) => parseInt(part)));
  const steps = ours?.map((part, index) => part - (theirs?.[index] ?? 0));
  return (steps?.find((step) => step !== 0) ?? 0) < 0;
}
