# promtool test rules deploy/prometheus/alerts_test.yml
# All is well for five minutes, and then everything goes wrong.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="patina"}', values: 1x5 0x10 }
      - { series: 'patina_healthy', values: 1x5 0x10 }
      - { series: 'patina_failed_saves_total', values: 0x5 0+120x10 }
      - { series: 'patina_save_lag_seconds', values: 0.5x5 4x10 }
      - { series: 'patina_tick_duration_seconds_bucket{le="0.016"}', values: 0+1800x5 9000+900x10 }
      - { series: 'patina_tick_duration_seconds_bucket{le="0.05"}', values: 0+1800x17 }
      - { series: 'patina_tick_duration_seconds_bucket{le="+Inf"}', values: 0+1800x17 }
      - { series: 'patina_tick_period_seconds', values: 0.0333x17 }
      - { series: 'patina_skipped_ticks_total', values: 0x5 0+60x10 }
      - { series: 'patina_lost_deltas_total', values: 0x5 0+300x10 }
      - { series: 'patina_deltas_total', values: 0+1000x17 }
      - { series: 'patina_players', values: 50x5 95x10 }
      - { series: 'patina_max_players', values: 100x17 }
      - { series: 'patina_characters', values: 5000x5 95000x10 }
      - { series: 'patina_max_characters', values: 100000x17 }
      - { series: 'patina_reclaimed_guests_total', values: 0+10x5 50+30000x10 }
      - { series: 'patina_refused_connections_total', values: 0+10x17 }
      - { series: 'patina_mod_errors_total', values: 0x5 1x10 }
      - { series: 'patina_uptime_seconds', values: 0+60x5 5 65 5 65 5+60x7 }
      - { series: 'patina_cluster_connected', values: 1x5 0x10 }
      - { series: 'patina_waiting_departures', values: 0x5 3x10 }
      - { series: 'patina_held_arrivals', values: 0x5 1x10 }
      - { series: 'patina_turned_back_journeys_total', values: 0x5 0+60x10 }
    promql_expr_test:
      - { eval_time: 5m, expr: ALERTS, exp_samples: [] }
      - eval_time: 15m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - { labels: '{alertname="PatinaDown"}', value: 1 }
          - { labels: '{alertname="PatinaUnhealthy"}', value: 1 }
          - { labels: '{alertname="PatinaSavesFailing"}', value: 1 }
          - { labels: '{alertname="PatinaSavesLagging"}', value: 1 }
          - { labels: '{alertname="PatinaTicksSlow"}', value: 1 }
          - { labels: '{alertname="PatinaSkippingTicks"}', value: 1 }
          - { labels: '{alertname="PatinaPacketLoss"}', value: 1 }
          - { labels: '{alertname="PatinaNearlyFull"}', value: 1 }
          - { labels: '{alertname="PatinaCharactersNearlyFull"}', value: 1 }
          - { labels: '{alertname="PatinaJoinFlood"}', value: 1 }
          - { labels: '{alertname="PatinaModErrors"}', value: 1 }
          - { labels: '{alertname="PatinaRestarting"}', value: 1 }
          - { labels: '{alertname="PatinaClusterUnreachable"}', value: 1 }
          - { labels: '{alertname="PatinaDeparturesWaiting"}', value: 1 }
          - { labels: '{alertname="PatinaArrivalsHeld"}', value: 1 }
          - { labels: '{alertname="PatinaJourneysTurnedBack"}', value: 1 }
