// The three real agents, as e2e/agents pins them: how to run each, and how its model calls tools.
import path from 'node:path';
import { anthropic, type Dialect, google, openai, type ToolCall } from './dialects.ts';

const modules = path.join(import.meta.dirname, '../../agents/node_modules');
const KEY = 'made-up-key';

export interface Program {
  id: 'claude' | 'codex' | 'gemini';
  dialect: Dialect;
  /** The program itself, never one from PATH. */
  command: string[];
  /** What answers one prompt with the model at `url`. No flag approves or configures Glance's tools. */
  args(prompt: string, url: string): string[];
  /** Its standard input. */
  input?: string;
  env(url: string): Record<string, string>;
  /** What a user who has logged in has in the home folder. */
  login: Record<string, object>;
  write(file: string, content: string): ToolCall;
  shell(command: string): ToolCall;
  glance(tool: string, args?: object): ToolCall;
}

export const claude: Program = {
  id: 'claude',
  dialect: anthropic,
  command: [`${modules}/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`],
  args: (prompt) => [
    ...['-p', prompt, '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
    ...['--output-format', 'stream-json', '--verbose'],
  ],
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }),
  login: {},
  write: (file_path, content) => ({ tool: 'Write', args: { file_path, content } }),
  shell: (command) => ({ tool: 'Bash', args: { command } }),
  glance: (tool, args = {}) => ({ tool: `mcp__glance__${tool}`, args }),
};

export const codex: Program = {
  id: 'codex',
  dialect: openai,
  command: [process.execPath, `${modules}/@openai/codex/bin/codex.js`],
  args: (prompt, url) => [
    // The sandbox that it uses in a folder that the user trusts.
    ...['exec', '--skip-git-repo-check', '-s', 'workspace-write'],
    // It stands for the user's "Trust all".
    '--dangerously-bypass-hook-trust',
    ...['-c', 'model_provider=s', '-c'],
    `model_providers.s={name="s",base_url="${url}/v1",env_key="KEY",wire_api="responses"}`,
    prompt,
  ],
  env: () => ({ KEY }),
  login: {},
  write(file, content) {
    const lines = content.trimEnd().replace(/^/gm, '+');
    const patch = `*** Begin Patch\n*** Add File: ${file}\n${lines}\n*** End Patch`;
    return inCodeMode('apply_patch', patch);
  },
  shell: (cmd) => inCodeMode('exec_command', { cmd, login: false, yield_time_ms: 30_000 }),
  glance: (tool, args = {}) => ({ tool, namespace: 'mcp__glance', args }),
};

/** Codex's models call its own tools from JavaScript. */
const inCodeMode = (tool: string, input: unknown): ToolCall => ({
  tool: 'exec',
  args: {},
  text: `// @exec: {"yield_time_ms": 90000}\ntext(await tools.${tool}(${JSON.stringify(input)}));`,
});

const gemini: Program = {
  id: 'gemini',
  dialect: google,
  command: [process.execPath, `${modules}/@google/gemini-cli/bundle/gemini.js`],
  args: (prompt) => [
    ...['-m', 'gemini-2.5-pro', '--approval-mode', 'auto_edit'],
    ...['--allowed-tools', 'run_shell_command', '-p', prompt],
  ],
  env: (url) => ({
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: KEY,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    // It would start itself a second time, only to have more memory.
    GEMINI_CLI_NO_RELAUNCH: 'true',
  }),
  login: {
    '.gemini/settings.json': {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
    },
  },
  write: (file_path, content) => ({ tool: 'write_file', args: { file_path, content } }),
  shell: (command) => ({ tool: 'run_shell_command', args: { command } }),
  glance: (tool, args = {}) => ({ tool: `mcp_glance_${tool}`, args }),
};

export const PROGRAMS = [claude, codex, gemini];
