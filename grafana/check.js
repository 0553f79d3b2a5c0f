// Checks each dashboard, and each panel's options, against the types that Grafana generates from its schema.
import {execFileSync} from 'node:child_process';
import {mkdirSync, readFileSync, readdirSync, writeFileSync} from 'node:fs';

const PANELS = {timeseries: 'TimeSeries', stat: 'Stat', bargauge: 'BarGauge'};

const lines = [
  `import type {Dashboard} from '@grafana/schema';`,
  // TypeScript takes no string for an enum's member, so enums are widened to their values.
  'type Json<T> = T extends string ? `${T}` : T extends object ? {[K in keyof T]: Json<T[K]>} : T;',
  ...Object.entries(PANELS).map(
    ([type, name]) =>
      `import type * as ${type} from '@grafana/schema/dist/esm/raw/composable/${type}/panelcfg/x/${name}PanelCfg_types.gen';`,
  ),
];
const check = (value, type) => lines.push(`(${JSON.stringify(value, null, 2)}) satisfies Json<${type}>;`);

for (const file of readdirSync('.').filter((name) => /^quorate-.*\.json$/.test(name))) {
  const dashboard = JSON.parse(readFileSync(file, 'utf8'));
  check(dashboard, 'Dashboard');
  for (const panel of dashboard.panels) {
    check(panel.options, `Partial<${panel.type}.Options>`);
    if (panel.fieldConfig.defaults.custom) check(panel.fieldConfig.defaults.custom, `${panel.type}.FieldConfig`);
  }
}

mkdirSync('target', {recursive: true});
writeFileSync('target/dashboards.ts', lines.join('\n'));
const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'preserve', '--target', 'es2022'];
execFileSync('tsc', [...options, 'target/dashboards.ts'], {stdio: 'inherit'});
