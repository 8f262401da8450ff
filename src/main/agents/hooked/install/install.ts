// `glance install` and `glance uninstall` for the agents with command hooks.
import { chmod, readFile, rm } from 'node:fs/promises';
import type { HookedAgent } from '../../../../shared/agents.ts';
import type { AgentHomes } from '../../../../shared/contract/hooked.ts';
import { GlanceError, messageOf } from '../../../../shared/errors.ts';
import { agentName } from '../../../../shared/labels.ts';
import { writeWhole } from '../../../store/disk.ts';
import { SERVER } from '../vendors.ts';
import { changesFor, hasOurEntries } from './changes.ts';
import { readFiles } from './connection.ts';
import { launcherScript } from './launcher.ts';
import { leftoverOf, readLeftovers, restore, saveLeftovers } from './leftovers.ts';
import { obstaclesIn } from './obstacles.ts';
import { type AgentPaths, agentPaths } from './agent-paths.ts';
import {
  draftSettings,
  holdsNothing,
  readSettings,
  saveOrRemoveSettings,
  saveSettings,
  type SettingsFile,
  settingsOf,
} from './settings-file.ts';

interface Draft {
  old: SettingsFile;
  file: string;
  text: string;
}

/** Connects an agent, or mends its connection. Says what was done and what is left to do. */
export async function installAgent(
  agent: HookedAgent,
  homes: AgentHomes,
  dataDir: string,
): Promise<string[]> {
  const name = agentName(agent);
  if (process.platform === 'win32') {
    throw new GlanceError(
      `Glance cannot set up hooks on Windows; use WSL, or add "glance mcp" to ${name} as an MCP server.`,
    );
  }
  const paths = agentPaths(agent, homes);
  const drafts = await draftAll(agent, paths, true);
  const launcherChanged = await writeLauncher(paths.launcher, dataDir);
  await noteLeftovers(agent, paths, drafts);
  for (const { file, text } of drafts) await saveSettings(file, text);

  const steps = drafts.map(({ file }) => `Added ${partsIn(file, paths)} to ${file}.`);
  if (launcherChanged) steps.push(`Recorded how to start Glance in ${paths.launcher}.`);
  if (steps.length === 0) steps.push(`${name} is set up already; nothing was changed.`);
  else steps.push(`Restart ${name} for this to take effect.`);
  const obstacles = obstaclesIn(agent, await readFiles(paths));
  return [...steps, ...obstacles.map(({ detail, fix }) => `${detail} ${fix}`)];
}

/** Takes out what an install put in. The history stays. */
export async function uninstallAgent(agent: HookedAgent, homes: AgentHomes): Promise<string[]> {
  const paths = agentPaths(agent, homes);
  const drafts = await draftAll(agent, paths, false);
  const leftovers = await readLeftovers(paths.leftovers);
  for (const { file, text } of drafts.toReversed()) {
    const original = restore(text, leftovers[file]);
    await (original === undefined
      ? saveOrRemoveSettings(file, text)
      : saveSettings(file, original));
  }
  for (const file of [paths.launcher, paths.leftovers]) await rm(file, { force: true });
  if (drafts.length === 0) return [`${agentName(agent)} is not connected in ${paths.folder}.`];
  return [
    ...drafts.map(({ file }) => `Removed ${partsIn(file, paths)} from ${file}.`),
    'Kept the history.',
    `Restart ${agentName(agent)} for this to take effect.`,
  ];
}

/** Every file is read and edited in memory first, so that one bad file leaves all as they were. */
async function draftAll(agent: HookedAgent, paths: AgentPaths, connect: boolean) {
  const drafts: Draft[] = [];
  try {
    for (const [file, change] of changesFor(agent, paths, connect)) {
      const old = await readSettings(file);
      const text = await draftSettings(old, change);
      if (text !== undefined) drafts.push({ old, file, text });
    }
  } catch (error) {
    throw new GlanceError(`${messageOf(error)} Nothing was changed.`, { cause: error });
  }
  return drafts;
}

/** Rehearses the uninstall, and writes down what that would not give back. */
async function noteLeftovers(agent: HookedAgent, paths: AgentPaths, drafts: Draft[]) {
  const leftovers = await readLeftovers(paths.leftovers);
  for (const { old, file, text } of drafts) {
    // An upgrade keeps what the first install wrote down.
    if (hasOurEntries(agent, old.content)) continue;
    delete leftovers[file];
    if (!old.exists) continue;
    const disconnect = changesFor(agent, paths, false).get(file)!;
    const undone = (await draftSettings(settingsOf(file, text), disconnect)) ?? text;
    const leftover = (undone !== old.text || holdsNothing(undone)) && leftoverOf(undone, old.text);
    if (leftover) leftovers[file] = leftover;
  }
  await saveLeftovers(paths.leftovers, leftovers);
}

/** Returns whether the script changed. */
async function writeLauncher(file: string, dataDir: string): Promise<boolean> {
  const script = launcherScript(dataDir);
  const changed = script !== (await readFile(file, 'utf8').catch(() => ''));
  if (changed) await writeWhole(file, `${file}.part`, Buffer.from(script));
  await chmod(file, 0o700);
  return changed;
}

const partsIn = (file: string, { hooks, servers }: AgentPaths): string =>
  [file === hooks && "Glance's hooks", file === servers && `the MCP server "${SERVER}"`]
    .filter(Boolean)
    .join(' and ');
