import path from 'node:path';
import type { TargetInfo } from '../../../shared/check.ts';
import { FlutterLink } from '../../capture/flutter/index.ts';
import { MetroLink } from '../../capture/metro/index.ts';
import type { Linking } from '../../capture/phone/dev-links.ts';
import { frameworksOf } from '../../frameworks/index.ts';
import { readPackage } from '../../project/npm-package.ts';
import type { Place } from '../../project/place.ts';
import { findMetro } from '../../project/servers/metro.ts';
import { namesIn, readSmall } from '../../system/files.ts';
import type { Tools } from '../subject.ts';

/** The link to whatever brings the project's edits to a device. It is made in the background. */
export const linkTo = (
  { targets }: Tools,
  { project, remote }: Place,
  device: TargetInfo,
): Linking =>
  targets.links.of(`${device.device_id} ${project.root}`, async (signal) => {
    const { root } = project;
    if (remote || !root) return undefined;
    const tools = frameworksOf(readPackage(root).uses, namesIn(root)).map(
      (each) => each.phoneReload,
    );
    if (tools.includes('metro')) {
      const origin = await findMetro(root, signal);
      return origin ? MetroLink.open({ origin, root }, device, signal) : undefined;
    }
    const name = /^name:\s*["']?(\w+)/m.exec(readSmall(path.join(root, 'pubspec.yaml')))?.[1];
    return tools.includes('dart') && name
      ? FlutterLink.open({ root, name }, device, signal)
      : undefined;
  });
