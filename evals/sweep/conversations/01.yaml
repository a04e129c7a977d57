messages:
  - user: The invoice PDFs take 8-10s to render and the request just hangs. can you move that off the request path
  - agent: I'll look at how rendering is called and what the project already runs.
  - tool: |
      app/invoices/views.py:41:    pdf = render_invoice(invoice)
      docker-compose.yml: services: web, db (postgres:16)
  - agent: |
      Rendering is called inline in `views.py`. There are two sensible ways to move it:

      1. **Celery with Redis.** The usual choice, with good tooling, but it adds a broker to run.
      2. **Procrastinate.** A job queue that lives in the Postgres you already have. Lower throughput, no new service.

      How many invoices do you render a day?
  - user: few hundred, tops. Go with procrastinate. I'm the only one on call and I don't want a Redis to babysit for 300 jobs a day, so celery is out.
  - agent: Adding it now.
  - tool: "Installed procrastinate 3.2.0\nApplying procrastinate.0001_initial... OK"
  - agent: |
      The view now defers the job and returns 202:

      ```python
      render_invoice_pdf.defer(invoice_id=invoice.id)
      ```

      I named the queue `documents` and added a `worker` service to the compose file.
  - user: call it pdfs instead, documents is too vague. and rerun tests
  - tool: 84 passed in 12.1s
  - agent: Renamed to `pdfs`. All 84 tests pass.
