/** The playground's public address if the build was given one, and else where this code came from. */
export function siteAddress(): string {
  // A variable, or the bundler would look for a file of this name.
  const aboveAssets = '..';
  return import.meta.env.MICROCADE_PUBLIC_URL || new URL(aboveAssets, import.meta.url).href;
}
