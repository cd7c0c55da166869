# Extractor replicas that scale with their load, at ws://egolens-extractor:8650.
#
#   kubectl create secret generic egolens --from-literal=token="$(openssl rand -hex 32)"
#   kubectl apply -f deploy/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: egolens-extractor
spec:
  selector:
    matchLabels:
      app: egolens-extractor
  template:
    metadata:
      labels:
        app: egolens-extractor
    spec:
      automountServiceAccountToken: false
      containers:
        - name: extractor
          image: egolens:latest # built from deploy/Dockerfile; name your registry here
          imagePullPolicy: IfNotPresent
          env:
            - name: EGOLENS_EXTRACTOR_TOKEN
              valueFrom:
                secretKeyRef: { name: egolens, key: token }
          ports:
            - { name: http, containerPort: 8650 }
          # The CPU limit also sets how many threads egolens uses.
          resources:
            requests: { cpu: "2", memory: 512Mi }
            limits: { cpu: "2", memory: 1Gi }
          # A replica listens only once its networks are loaded.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata:
  name: egolens-extractor
spec:
  selector:
    app: egolens-extractor
  ports:
    - { name: http, port: 8650, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: egolens-extractor
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: egolens-extractor }
  minReplicas: 1
  # One `serve` or `import` keeps eight connections, so more replicas need more clients.
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
