messages:
  - user: Wir müssen die Mandantentrennung festlegen, bevor der zweite Kunde kommt. Was schlägst du vor?
  - agent: Üblich sind eine Datenbank pro Mandant, ein Schema pro Mandant oder gemeinsame Tabellen mit Row-Level Security. Mit wie vielen Mandanten rechnet ihr?
  - user: Ein paar tausend kleine Vereine. Wir nehmen Row-Level Security. Bei Schema pro Mandant müssten wir jede Migration tausendfach ausführen, das schaffen wir zu zweit nicht.
  - agent: Verstanden. Ich ergänze `tenant_id` in allen Tabellen und lege die Policies an.
  - tool: "CREATE POLICY (x17)\nTests run: 140, Failures: 0"
  - agent: Alle 17 Tabellen haben jetzt eine Policy. Ein Test prüft, dass ein Mandant keine fremden Zeilen sieht.
  - user: Super. Vielleicht brauchen wir irgendwann noch Sharding, mal sehen.
