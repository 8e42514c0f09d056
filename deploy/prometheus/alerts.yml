# docs/operating.md says what to do about each. alerts_test.yml tries them.
groups:
  - name: patina
    rules:
      - record: patina:tick_duration_seconds:p99
        expr: histogram_quantile(0.99, rate(patina_tick_duration_seconds_bucket[2m]))
      - record: patina:lost_deltas:ratio
        expr: rate(patina_lost_deltas_total[2m]) / rate(patina_deltas_total[2m])

      - alert: PatinaDown
        expr: up{job="patina"} == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "The server does not answer." }

      - alert: PatinaUnhealthy
        expr: patina_healthy == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "Ticks or saves have stalled, or the world has no room for new players." }

      - alert: PatinaSavesFailing
        expr: increase(patina_failed_saves_total[2m]) > 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "Commits to the disk fail." }

      - alert: PatinaSavesLagging
        expr: patina_save_lag_seconds > 3
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "A crash would lose over 3 s of play." }

      - alert: PatinaTicksSlow
        expr: patina:tick_duration_seconds:p99 > patina_tick_period_seconds
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Over 1% of ticks take longer than their period." }

      - alert: PatinaSkippingTicks
        expr: increase(patina_skipped_ticks_total[2m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "The world's clock runs behind real time." }

      - alert: PatinaPacketLoss
        expr: patina:lost_deltas:ratio > 0.05
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Players miss over 5% of what they are sent." }

      - alert: PatinaNearlyFull
        expr: patina_players / patina_max_players > 0.9
        for: 5m
        labels: { severity: info }
        annotations: { summary: "Over 90% of the places are taken." }

      - alert: PatinaCharactersNearlyFull
        expr: patina_characters / patina_max_characters > 0.9
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "The world holds over 90% of the characters that it can." }

      - alert: PatinaJoinFlood
        expr: rate(patina_reclaimed_guests_total[2m]) + rate(patina_refused_connections_total[2m]) > 2
        for: 3m
        labels: { severity: warning }
        annotations: { summary: "Over two newcomers a second are refused, or replace a guest." }

      - alert: PatinaModErrors
        expr: patina_mod_errors_total > 0
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "A mod has had an error since the last reload." }

      - alert: PatinaRestarting
        expr: resets(patina_uptime_seconds[30m]) > 2
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "The server keeps restarting." }

      - alert: PatinaClusterUnreachable
        expr: patina_cluster_connected == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "The cluster's database does not answer, so nobody can travel." }

      - alert: PatinaDeparturesWaiting
        expr: min_over_time(patina_waiting_departures[2m]) > 0
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "Characters have been waiting to leave for minutes." }

      - alert: PatinaArrivalsHeld
        expr: patina_held_arrivals > 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "A character carries something that the packs no longer have." }

      - alert: PatinaJourneysTurnedBack
        expr: rate(patina_turned_back_journeys_total[5m]) > 0.1
        for: 3m
        labels: { severity: warning }
        annotations: { summary: "Worlds are refusing travellers, not answering, or dying." }
