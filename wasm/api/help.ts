import { loadCore } from './modules.ts';

export interface HelpEntry {
  name: string;
  syntax: string;
  text: string;
}

/** What each instruction and directive of "vu", "rsp" or "m68k" assembly does. */
export async function languageHelp(language: string): Promise<HelpEntry[]> {
  const core = await loadCore('help');
  const table = core.allocated(core.lend(language, core.c.mc_help));
  const rows = core.string(table).split('\n').filter(Boolean);
  core.c.free(table);
  return rows.map((row) => {
    const [name = '', syntax = '', text = ''] = row.split('\t');
    return { name, syntax, text };
  });
}
