messages:
  - user: deploy is failing, need it out in 20 min
  - tool: |
      ERROR: Failed building wheel for lxml
      error: command 'gcc' failed: libxml/xmlversion.h: No such file or directory
  - agent: A new lxml was released this morning with no musl wheel yet, so the Alpine image tries to compile it. I can install the headers, move to the Debian slim image, or pin the previous release.
  - user: Switch to the slim image for today because it has wheels, and we'll go back to alpine once they publish the musl one. Also skip the flaky e2e job for this deploy only.
  - agent: Changed the base image to `python:3.12-slim` with a TODO to revert, and skipped `e2e` for this run.
  - tool: "deploy 7781 succeeded in 6m02s"
  - agent: The deploy is out. I opened a ticket to restore Alpine when the wheel appears.
