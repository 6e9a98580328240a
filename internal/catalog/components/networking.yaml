# Load balancers, ingress controllers, DNS and meshes.

- name: aws-load-balancer-controller
  why: >-
    From the chart and the controller's guide. Its webhooks intercept every new Service and Ingress,
    whoever they are for. It alone deletes the load balancers that it made, and holds a finalizer until it has.
  charts: [aws-load-balancer-controller]
  objects:
    - {kind: Deployment, name: "{fullname}"}
    - kind: IngressClass
      name: alb
      when: {values: [createIngressClassResource], default: true, and: {values: [ingressClass], equals: alb, default: true}}
  accounts: &controller
    - {name: "{fullname}", nameValue: serviceAccount.name, createValue: serviceAccount.create, controller: true}
  apis:
    - {group: elbv2.k8s.aws, crdsDir: true}
    - {group: gateway.k8s.aws, crdsDir: true}
    - {group: aga.k8s.aws, crdsDir: true}
  webhooks:
    - kinds: [Service]
      since: 1.5.0
      when:
        values: [enableServiceMutatorWebhook]
        default: true
        and: {values: [serviceMutatorWebhookConfig.failurePolicy], equals: Fail, default: true}
    - group: networking.k8s.io
      kinds: [Ingress]
      when:
        values: [webhookConfig.disableIngressValidation]
        equals: "false"
        default: true
        # The chart spells this value so.
        and: {values: [webhookConfig.ingressValdationFailurePolicy], equals: Fail, default: true}
    - {group: elbv2.k8s.aws, kinds: [TargetGroupBinding, IngressClassParams]}
    - {group: aga.k8s.aws, kinds: [GlobalAccelerator]}
  controls:
    - group: networking.k8s.io
      kinds: [Ingress]
      where: [{spec.ingressClassName: alb}, {"annotation:kubernetes.io/ingress.class": alb}]
      ingressController: ingress.k8s.aws/alb
      finalizer: ingress.k8s.aws/resources
      makes: load balancer
    - kinds: [Service]
      where:
        - {spec.type: LoadBalancer, spec.loadBalancerClass: service.k8s.aws/nlb}
        - {spec.type: LoadBalancer, "annotation:service.beta.kubernetes.io/aws-load-balancer-type": external}
        - {spec.type: LoadBalancer, "annotation:service.beta.kubernetes.io/aws-load-balancer-type": nlb-ip}
      finalizer: service.k8s.aws/resources
      makes: load balancer
    - {group: elbv2.k8s.aws, kinds: [TargetGroupBinding], finalizer: elbv2.k8s.aws/resources}

- name: ingress-nginx
  why: >-
    From the chart. Its Service is a load balancer by default and its webhook intercepts every Ingress.
    Its hooks make a certificate and do not wait for the controller.
  charts: [ingress-nginx]
  objects:
    - {kind: Deployment, name: "{fullname}-controller", when: {values: [controller.kind], equals: Deployment, default: true}}
    - {kind: DaemonSet, name: "{fullname}-controller", when: {values: [controller.kind], equals: DaemonSet}}
    - kind: Service
      name: "{fullname}-controller"
      when: {values: [controller.service.enabled], default: true, and: {values: [controller.service.external.enabled], default: true}}
  accounts: &account
    - {name: "{fullname}", nameValue: serviceAccount.name, createValue: serviceAccount.create}
  webhooks:
    - group: networking.k8s.io
      kinds: [Ingress]
      when:
        values: [controller.admissionWebhooks.enabled]
        default: true
        and: {values: [controller.admissionWebhooks.failurePolicy], equals: Fail, default: true}
  loadBalancer:
    values: [controller.service.type]
    equals: LoadBalancer
    default: true
    and: {values: [controller.service.enabled], default: true}
  hookWaits:
    values: [controller.admissionWebhooks.enabled]
    default: true
    and:
      values: [controller.admissionWebhooks.patch.enabled]
      default: true
      and: {values: [controller.admissionWebhooks.certManager.enabled], equals: "false", default: true}

- name: traefik
  why: From the chart. Its Service is a load balancer by default.
  charts: [traefik]
  objects:
    - {kind: Deployment, name: "{fullname}", when: {values: [deployment.kind], equals: Deployment, default: true}}
    - {kind: DaemonSet, name: "{fullname}", when: {values: [deployment.kind], equals: DaemonSet}}
    - {kind: Service, name: "{fullname}", when: {values: [service.enabled], default: true}}
  apis:
    - {group: traefik.io, crdsDir: true}
    - {group: hub.traefik.io, crdsDir: true}
    - {group: traefik.containo.us, crdsDir: true}
    - {group: gateway.networking.k8s.io, crdsDir: true}
  loadBalancer:
    values: [service.spec.type, service.type]
    equals: LoadBalancer
    default: true
    and: {values: [service.enabled], default: true}

- name: external-dns
  why: From the chart. It puts no finalizer on anything, so nothing hangs when it goes first.
  charts: [external-dns]
  objects:
    - {kind: Deployment, name: "{fullname}"}
    - {kind: Service, name: "{fullname}", when: {values: [service.enabled], default: true}}
  accounts: *account
  apis: [{group: externaldns.k8s.io, crdsDir: true}]

- name: appmesh-controller
  why: From the chart and the controller's source. Each object stands for an App Mesh resource, which a finalizer guards.
  charts: [appmesh-controller]
  objects: [{kind: Deployment, name: "{fullname}"}]
  accounts: *controller
  apis: [{group: appmesh.k8s.aws, crdsDir: true}]
  webhooks: [{group: appmesh.k8s.aws}]
  controls:
    - group: appmesh.k8s.aws
      kinds: [Mesh, VirtualNode, VirtualService, VirtualRouter, VirtualGateway, GatewayRoute]
      finalizer: finalizers.appmesh.k8s.aws/aws-appmesh-resources
      makes: resource

- name: istio-base
  why: From Istio's chart "base", which holds its definitions and runs nothing. Its webhook is fail-open until istiod is ready.
  charts: [base]
  repository: istio
  apis: [{group: "*.istio.io"}]

- name: istiod
  why: >-
    From the chart. Each revision has names of its own, so two can run side by side. Its validating webhook
    is fail-open until it is ready, and its injector takes only pods that ask for it.
  charts: [istiod]
  objects:
    - {kind: Deployment, name: istiod, when: &unrevised {values: [revision], equals: "false", default: true}}
    - {kind: Service, name: istiod, when: *unrevised}
    - {kind: Deployment, name: "istiod-{value:revision}", when: {values: [revision]}}
    - {kind: Service, name: "istiod-{value:revision}", when: {values: [revision]}}

- name: istio-gateway
  why: >-
    From Istio's chart "gateway". Its objects are named after the release unless a value names them,
    and its Service is a load balancer by default.
  charts: [gateway]
  repository: istio
  objects:
    - {kind: Deployment, name: &gateway "{value:name|{release}}", when: {values: [kind], equals: Deployment, default: true}}
    - {kind: DaemonSet, name: *gateway, when: {values: [kind], equals: DaemonSet}}
    - {kind: Service, name: *gateway}
  accounts: [{name: *gateway, nameValue: serviceAccount.name, createValue: serviceAccount.create}]
  loadBalancer: {values: [service.type], equals: LoadBalancer, default: true}

- name: tigera-operator
  why: Calico's operator. It installs its own kinds and Calico's, and holds a finalizer on the Installation.
  charts: [tigera-operator]
  objects: [{kind: Deployment, name: tigera-operator}]
  apis: [{group: operator.tigera.io}, {group: crd.projectcalico.org}, {group: projectcalico.org}]
  controls: [{group: operator.tigera.io, kinds: [Installation], finalizer: tigera.io/operator-cleanup}]
