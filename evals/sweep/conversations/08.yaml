messages:
  - user: Add charts to the dashboard. Use Recharts.
  - agent: Which figures do you want plotted?
  - user: signups per week and churn. Also we're using Tailwind from now on, not CSS modules.
  - tool: added 38 packages in 4s
  - agent: I added Recharts and Tailwind, and built `SignupsChart` and `ChurnChart` with utility classes. The older components still use CSS modules; shall I convert them?
  - user: yeah convert them
  - tool: "14 files changed, 220 insertions(+), 391 deletions(-)"
  - agent: All 14 components are converted and the `.module.css` files are gone.
  - user: looks good
