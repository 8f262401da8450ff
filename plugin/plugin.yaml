# Part of glance-companion. The installer knows its own plugin by this line.
name: glance
version: 0.2.0
description: Makes the agent look at the screens and media it made before it says done.
author: The Glance authors
requires_hermes: '>=0.19'
provides_tools:
  - glance_check
  - glance_baseline
provides_hooks:
  - pre_llm_call
  - subagent_start
  - pre_tool_call
  - transform_tool_result
  - pre_verify
  - transform_llm_output
config_schema:
  device:
    type: str
    default: ''
    required: false
    description: A simulator UDID, an adb serial or a URL to look at. Leave empty to let Glance find one.
