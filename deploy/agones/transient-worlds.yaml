# Transient worlds of a cluster, one for each party that travels to "ruin". See docs/cluster.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: patina-ruin
spec:
  replicas: 4
  template:
    spec:
      ports:
        - { name: game, containerPort: 7777, protocol: UDP, portPolicy: Dynamic }
      health: { initialDelaySeconds: 30, periodSeconds: 5, failureThreshold: 3 }
      eviction: { safe: Always } # Or draining its node would wait for ever.
      counters:
        players: { count: 0, capacity: 64 }
      template:
        spec:
          enableServiceLinks: false # A Service named patina would set PATINA_PORT.
          terminationGracePeriodSeconds: 60 # For the last save.
          securityContext: { runAsNonRoot: true, fsGroup: 10001, fsGroupChangePolicy: OnRootMismatch }
          containers:
            - name: server
              image: patina:0.1.0 # As you have pushed it.
              env:
                - { name: PATINA_MAX_PLAYERS, value: "64" }
                - { name: PATINA_PACK, value: "salvage" }
                - { name: PATINA_WORLD, value: "ruin" }
                - { name: PATINA_TRANSIENT, value: "true" }
                - name: PATINA_CLUSTER
                  valueFrom: { secretKeyRef: { name: patina-cluster, key: url } }
                - name: PATINA_PASSWORD
                  valueFrom: { secretKeyRef: { name: patina-cluster, key: password, optional: true } }
                # As long as a round has air, so that leaving the game is no way out.
                - { name: PATINA_STOP_WHEN_EMPTY, value: "490" }
                - { name: PATINA_LOG_FORMAT, value: "json" }
                - { name: PATINA_HTTP_BIND, value: "0.0.0.0" }
                - { name: PATINA_HTTP_PORT, value: "9777" }
              resources:
                requests: { cpu: 250m, memory: 256Mi }
              securityContext:
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: data, mountPath: /data }
          volumes:
            - { name: data, emptyDir: {} }
---
# Keeps four empty servers ready.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: patina-ruin
spec:
  fleetName: patina-ruin
  policy:
    type: Buffer
    buffer: { bufferSize: 4, minReplicas: 4, maxReplicas: 200 }
